export interface OptionSpec {
  readonly help: string;
  readonly short?: string;
  /** What its value is called; a switch has none. */
  readonly value?: string;
  /** Whether it may be given several times. Its values are then joined by commas. */
  readonly isList?: boolean;
}

/** Every option, for parsing, help and completion alike. */
export const OPTIONS = {
  json: { help: "print JSON" },
  directory: { short: "C", value: "DIR", help: "start in this folder" },
  from: { value: "HOST", help: "use only this host's commands" },
  agent: { value: "ID", help: "use this agent, not the command's" },
  model: { value: "ID", help: "use this model, not the command's" },
  to: { value: "TARGET", help: "hand the prompt to an agent, or to any command line" },
  trust: { help: "trust this project for this call" },
  "dry-run": { help: "run nothing: shell blocks stay as written" },
  strict: { help: "fail on a warning" },
  timeout: { value: "SECONDS", help: "replace every time limit; 0 means no limit" },
  jobs: { value: "N", help: "run up to N shell blocks at once" },
  "no-stdin": { help: "do not read piped input" },
  edit: { help: "open the command's file in $VISUAL or $EDITOR" },
  help: { short: "h", help: "show help" },
  version: { short: "V", help: "show the version" },

  all: { help: "also list what is built in, hidden, shadowed, off or broken; also check what is installed" },
  format: { value: "FORMAT", help: "text, json, github or sarif" },
  fix: { help: "make the edits that are sure to be right; with --dry-run, show them" },
  ignore: { value: "RULE", isList: true, help: "leave out a rule's findings; may be repeated" },
  into: { value: "HOST", isList: true, help: "the host to write for; may be repeated, or be a list with commas" },
  lossy: { help: "also write commands that lose something on the way" },
  force: { help: "replace edited copies, and the files in the way of the commands named" },
  check: { help: "write nothing, and fail if the copies have drifted" },
  host: { value: "HOST", help: "the host to write for; by default the one this project uses" },
  user: { help: "work in your own folder, not the project's" },
  mod: { help: "write a Letta mod" },
  tool: { help: "write an OpenCode tool" },
  list: { help: "list the trusted projects" },
  revoke: { help: "stop trusting the project" },
} as const satisfies Record<string, OptionSpec>;

export type OptionName = keyof typeof OPTIONS;

export type Options = {
  readonly [Name in OptionName]?: (typeof OPTIONS)[Name] extends { value: string } ? string : true;
};
