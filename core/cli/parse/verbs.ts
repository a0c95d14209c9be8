import type { Verb } from "../../model/verb_names.ts";
import { type OptionName, OPTIONS } from "./options.ts";

export interface VerbSpec {
  readonly operands: string;
  readonly help: string;
  /** The options that it takes besides the common ones. */
  readonly options?: readonly OptionName[];
  /** How many operands it takes at most. */
  readonly most?: number;
}

export const VERBS = {
  list: { operands: "[WORD...]", options: ["all"], help: "list or search the commands that can be run from here" },
  run: {
    operands: "NAME|./FILE [ARG...]",
    options: ["edit"],
    help: "expand a command, even one named like a verb, or a file",
  },
  show: { operands: "NAME|./FILE [ARG...]", help: "explain a command without running it" },
  check: {
    operands: "[PATH...]",
    options: ["all", "fix", "ignore", "format"],
    help: "find what is wrong with commands, skills and plugins",
  },
  new: {
    operands: "NAME",
    most: 1,
    options: ["host", "user", "mod", "tool"],
    help: "write a starter command, mod or tool",
  },
  convert: {
    operands: "--into HOST[,HOST...] [NAME|./PATH...]",
    options: ["into", "user", "lossy", "force", "check"],
    help: "write commands in another host's format",
  },
  tool: {
    operands: "list | call NAME [JSON|KEY=VALUE...] | execute CODE",
    help: "list and run the tools of plugins and mods",
  },
  mcp: { operands: "", most: 0, help: "serve every command and tool to an agent, over MCP" },
  chat: { operands: "", most: 0, help: "talk to an agent, with your commands at hand" },
  trust: { operands: "[DIR]", most: 1, options: ["list", "revoke"], help: "let a project's commands run programs" },
  completions: { operands: "bash|zsh|fish", help: "print the script for Tab completion" },
  help: { operands: "[VERB|RULE]", most: 1, help: "show help, or explain a rule of check" },
} as const satisfies Record<Verb, VerbSpec>;

export function ownOptions(verb: Verb): readonly OptionName[] {
  return (VERBS[verb] as VerbSpec).options ?? [];
}

/** The options that go with any call. */
export function commonOptions(): OptionName[] {
  const own = (Object.keys(VERBS) as Verb[]).flatMap(ownOptions);
  return (Object.keys(OPTIONS) as OptionName[]).filter((name) => !own.includes(name));
}

export function hiddenByVerb(verb: Verb, source: string): string {
  return `"${verb}" is a verb; for the command in ${source}, write \`slash /${verb}\``;
}
