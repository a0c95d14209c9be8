/** The names in which OpenCode differs from a fork of its version 1. The two share all code that is given one of these. */
export interface Edition {
  readonly title: string;
  /** The name of the program, and of its folder in `~/.config`. */
  readonly program: string;
  /** What the names of the program's variables start with, before an underscore. */
  readonly prefix: string;
  /** The configuration folders in a project and at home, strongest first. */
  readonly hiddenFolders: readonly string[];
  /** The names of the JSON configurations, strongest first. */
  readonly jsonNames: readonly string[];
  /** The built-in agents that can lead a session, with the default first. */
  readonly primaryAgents: readonly [string, ...string[]];
}

export const OPENCODE: Edition = {
  title: "OpenCode",
  program: "opencode",
  prefix: "OPENCODE",
  hiddenFolders: [".opencode"],
  jsonNames: ["opencode.jsonc", "opencode.json"],
  primaryAgents: ["build", "plan"],
};

/** The variable that holds a whole configuration as JSON text. */
export function contentVariable({ prefix }: Edition): string {
  return `${prefix}_CONFIG_CONTENT`;
}
