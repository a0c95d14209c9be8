interface OptionSpec {
  readonly help: string;
  readonly short?: string;
  /** What the option's value is called. A switch has none. */
  readonly value?: string;
  /** True if each use of the option adds to a list. For any other option, the last value wins. */
  readonly isList?: boolean;
  /** True if the value may look like an option itself. */
  readonly takesAnyWord?: boolean;
}

const SPECS = {
  json: { help: "print JSON" },
  directory: { short: "C", value: "DIR", help: "start in this folder" },
  from: { value: "HOST", help: "use only this host's commands" },
  agent: { value: "ID", help: "use this agent, not the command's" },
  model: { value: "ID", help: "use this model, not the command's" },
  to: { value: "TARGET", help: "hand the prompt to an agent, or to any command line" },
  "to-arg": {
    value: "WORD",
    isList: true,
    takesAnyWord: true,
    help: "add a word to the agent's command line; may be repeated",
  },
  interactive: { short: "i", help: "open the agent's own interface, with the prompt as its first message" },
  trust: { help: "trust this project for this call" },
  "dry-run": { help: "run nothing: shell blocks stay as written" },
  strict: { help: "fail on a warning" },
  quiet: { short: "q", help: "print no warnings or notes" },
  "max-tokens": { value: "N", help: "fail if the prompt has more than about N tokens" },
  timeout: { value: "SECONDS", help: "replace every time limit; 0 means no limit" },
  jobs: { value: "N", help: "run up to N shell blocks at once" },
  "no-stdin": { help: "do not read piped input" },
  edit: { help: "open the command's file in $VISUAL or $EDITOR" },
  original: { value: "SOURCE", help: "run the command in this file or plugin:NAME, as a live copy does" },
  doctor: { help: "report what each agent loads, and what its skills cost in every request" },
  help: { short: "h", help: "show help" },
  version: { short: "V", help: "show the version" },

  all: { help: "also list what is built in, hidden, shadowed, off or broken" },
  "seen-by": { value: "HOST", help: "list what this agent's own menu offers" },
  format: { value: "FORMAT", help: "print text, json, github or sarif" },
  fix: { help: "make the edits that are sure to be right" },
  ignore: { value: "RULE", isList: true, help: "leave out a rule's findings; may be repeated" },
  into: { value: "HOST", isList: true, help: "the host to write for; may be repeated, or be a list with commas" },
  lossy: { help: "also write commands that lose something on the way" },
  live: { help: "for a command that cannot be copied exactly, write a skill that calls slash" },
  prune: { help: "remove the unedited copies whose originals are gone" },
  force: { help: "replace edited copies, and the files in the way of the commands named" },
  check: { help: "write nothing, and fail if the copies have drifted" },
  host: { value: "HOST", help: "the host to write for; by default that of the project's commands, else of your own" },
  user: { help: "work in your own folder, not the project's" },
  mod: { help: "write a Letta mod" },
  tool: { help: "write an OpenCode tool" },
  list: { help: "list the trusted projects" },
  revoke: { help: "stop trusting the project" },
} as const satisfies Record<string, OptionSpec>;

export type OptionName = keyof typeof SPECS;

/** Every option, for parsing, help and completion alike. */
export const OPTIONS: Readonly<Record<OptionName, OptionSpec>> = SPECS;
export const OPTION_NAMES = Object.keys(SPECS) as OptionName[];

type ValueOf<Spec> = Spec extends { isList: true } ? readonly string[] : Spec extends { value: string } ? string : true;

/** The options that a call was given. */
export type Options = { readonly [Name in OptionName]?: ValueOf<(typeof SPECS)[Name]> };
