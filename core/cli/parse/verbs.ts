import { oneLine } from "../../base/text.ts";
import type { Verb } from "../../model/verb_names.ts";
import { OPTION_NAMES, type OptionName, OPTIONS } from "./options.ts";

interface VerbSpec {
  readonly operands: string;
  readonly help: string;
  /** The options that the verb takes besides the common ones. */
  readonly options?: readonly OptionName[];
  /** Those of the common options that have an effect on the verb. It accepts the others too, and ignores them. */
  readonly heeds: readonly OptionName[];
  /** What an option does for this verb, where its usual help would mislead. */
  readonly meanings?: Partial<Record<OptionName, string>>;
  /** How many operands the verb takes at most. */
  readonly mostOperands?: number;
}

/** The options that shape any search for commands or tools. */
const SEARCHING = ["directory", "from", "trust", "strict", "quiet"] as const;
/** The options that shape any expansion. */
const EXPANDING = [...SEARCHING, "agent", "model", "max-tokens", "timeout", "jobs"] as const;

export const VERBS: Readonly<Record<Verb, VerbSpec>> = {
  list: {
    operands: "[./FOLDER] [WORD...]",
    options: ["all", "seen-by"],
    heeds: [...SEARCHING, "json", "timeout"],
    help: "list or search the commands that can be run from here",
  },
  run: {
    operands: "NAME|./FILE [ARG...]",
    options: ["edit", "original"],
    heeds: [...EXPANDING, "json", "to", "to-arg", "interactive", "dry-run", "no-stdin"],
    help: "expand a command, even one named like a verb, or a file",
  },
  show: {
    operands: "NAME|./FILE [ARG...]",
    heeds: [...SEARCHING, "json", "agent", "model", "timeout"],
    help: "explain a command or a plugin without running it",
  },
  check: {
    operands: "[PATH|PLUGIN...]",
    options: ["all", "fix", "ignore", "format"],
    heeds: [...SEARCHING, "json", "dry-run"],
    meanings: {
      all: "also check the plugins and skills that are installed",
      "dry-run": "with --fix, show the edits and make none",
    },
    help: "find what is wrong with commands, skills and plugins",
  },
  new: {
    operands: "NAME",
    mostOperands: 1,
    options: ["host", "user", "mod", "tool"],
    heeds: ["json", "directory", "from", "trust", "dry-run", "quiet", "timeout", "no-stdin"],
    meanings: {
      from: "the same as --host",
      "dry-run": "say which file would be written, and write none",
      "no-stdin": "do not take piped input for the file's text",
    },
    help: "write a starter command, mod or tool",
  },
  convert: {
    operands: "[--into HOST[,HOST...]] [NAME|PLUGIN|./PATH...]",
    options: ["into", "user", "lossy", "live", "prune", "force", "check"],
    heeds: [...SEARCHING, "json", "dry-run"],
    meanings: { from: "copy only this host's commands", "dry-run": "say what would be written, and write nothing" },
    help: "write commands in another host's format",
  },
  tool: {
    operands: "list | call NAME [JSON|KEY=VALUE...] | execute CODE",
    heeds: [...SEARCHING, "json", "agent", "dry-run", "timeout"],
    meanings: {
      from: "use only this host's tools",
      agent: "follow this agent's settings for tools",
      "dry-run": "run no tool or script",
    },
    help: "list and run the tools of plugins and mods",
  },
  mcp: {
    operands: "",
    mostOperands: 0,
    heeds: [...EXPANDING, "dry-run"],
    help: "serve every command and tool to an agent, over MCP",
  },
  chat: {
    operands: "",
    mostOperands: 0,
    heeds: [...EXPANDING, "to", "to-arg"],
    meanings: { to: "the agent to talk to; by default the first that is installed" },
    help: "talk to an agent, with your commands at hand",
  },
  trust: {
    operands: "[DIR]",
    mostOperands: 1,
    options: ["list", "revoke"],
    heeds: ["json", "directory", "dry-run", "quiet"],
    meanings: { json: "with --list, print JSON", "dry-run": "say what would change, and change nothing" },
    help: "let a project's commands run programs",
  },
  completions: { operands: "bash|zsh|fish", heeds: [], help: "print the script for Tab completion" },
  help: { operands: "[VERB|RULE]", mostOperands: 1, heeds: [], help: "show help, or explain a rule of check" },
};

const OPTIONS_OF_VERBS = Object.values(VERBS).flatMap(({ options = [] }) => options);

/** The options that go with any call. */
const COMMON_OPTIONS = OPTION_NAMES.filter((name) => !OPTIONS_OF_VERBS.includes(name));

/** All the options that a verb accepts, its own first. */
export function optionsOf(verb: Verb): OptionName[] {
  return [...VERBS[verb].options ?? [], ...COMMON_OPTIONS];
}

/** An option as help and Tab offer it. */
export interface OfferedOption {
  readonly name: OptionName;
  readonly help: string;
}

/** The options that have an effect on a verb, its own first. Without a verb, they are those of `slash NAME`. */
export function offeredOptions(verb: Verb | null): OfferedOption[] {
  const { options = [], heeds, meanings } = VERBS[verb ?? "run"];
  // Only live copies have a use for `--original`, and they call `slash run`.
  const names = verb
    ? [...options, ...COMMON_OPTIONS.filter((name) => heeds.includes(name))]
    : OPTION_NAMES.filter((name) => name !== "original" && optionsOf("run").includes(name));
  return names.map((name) => ({ name, help: meanings?.[name] ?? OPTIONS[name].help }));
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
