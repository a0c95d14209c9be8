import { oneLine } from "../../base/text.ts";
import type { Verb } from "../../model/verb_names.ts";
import { OPTION_NAMES, type OptionName } from "./options.ts";

interface VerbSpec {
  readonly operands: string;
  readonly help: string;
  /** The options that the verb takes besides the common ones. */
  readonly options?: readonly OptionName[];
  /** How many operands the verb takes at most. */
  readonly mostOperands?: number;
}

export const VERBS: Readonly<Record<Verb, VerbSpec>> = {
  list: {
    operands: "[./FOLDER] [WORD...]",
    options: ["all", "seen-by"],
    help: "list or search the commands that can be run from here",
  },
  run: {
    operands: "NAME|./FILE [ARG...]",
    options: ["edit", "original"],
    help: "expand a command, even one named like a verb, or a file",
  },
  show: { operands: "NAME|./FILE [ARG...]", help: "explain a command or a plugin without running it" },
  check: {
    operands: "[PATH...]",
    options: ["all", "fix", "ignore", "format"],
    help: "find what is wrong with commands, skills and plugins",
  },
  new: {
    operands: "NAME",
    mostOperands: 1,
    options: ["host", "user", "mod", "tool"],
    help: "write a starter command, mod or tool",
  },
  convert: {
    operands: "[--into HOST[,HOST...]] [NAME|./PATH...]",
    options: ["into", "user", "lossy", "live", "prune", "force", "check"],
    help: "write commands in another host's format",
  },
  tool: {
    operands: "list | call NAME [JSON|KEY=VALUE...] | execute CODE",
    help: "list and run the tools of plugins and mods",
  },
  mcp: { operands: "", mostOperands: 0, help: "serve every command and tool to an agent, over MCP" },
  chat: { operands: "", mostOperands: 0, help: "talk to an agent, with your commands at hand" },
  trust: {
    operands: "[DIR]",
    mostOperands: 1,
    options: ["list", "revoke"],
    help: "let a project's commands run programs",
  },
  completions: { operands: "bash|zsh|fish", help: "print the script for Tab completion" },
  help: { operands: "[VERB|RULE]", mostOperands: 1, help: "show help, or explain a rule of check" },
};

const OPTIONS_OF_VERBS = Object.values(VERBS).flatMap(({ options = [] }) => options);

/** The options that go with any call. */
export const COMMON_OPTIONS = OPTION_NAMES.filter((name) => !OPTIONS_OF_VERBS.includes(name));

/** All the options that a verb takes, its own first. */
export function optionsOf(verb: Verb): OptionName[] {
  return [...VERBS[verb].options ?? [], ...COMMON_OPTIONS];
}

/** The note for a command that has the name of a verb. */
export function hiddenByVerb(verb: Verb, source: string): string {
  return `"${verb}" is a verb; for the command in ${source}, write \`slash /${verb}\``;
}

/** The note for an argument that is one of slash's own options. Null if there is none, or the command's text has it. */
export function misplacedOptionNote(name: string, words: readonly string[], commandText: string): string | null {
  const own = new Set(optionsOf("run").map((option) => `--${option}`));
  const mentioned = new Set(commandText.match(/--[\w-]+/g));
  const option = words.map((word) => word.split("=", 1)[0]!).find((word) => own.has(word) && !mentioned.has(word));
  if (!option) return null;
  const shown = oneLine(name);
  if (option === "--help") {
    return `--help went to /${shown}; options go before the name, and \`slash show ${shown}\` explains it`;
  }
  return `${option} went to /${shown} as an argument; slash's own options go before the name`;
}
