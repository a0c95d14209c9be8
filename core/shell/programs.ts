// The one table of the programs that run their input, evaluate their operands, or start another program.
import { trimTrailing } from "../base/text.ts";

type Kind =
  | "shell"
  /** Runs a script file, its standard input, or the source after an option. */
  | "interpreter"
  /** Takes its first operand as source. */
  | "awk"
  /** Starts the command that follows its own options, and hands on its standard input. */
  | "wrapper"
  /** May start a program that is named anywhere among its operands. */
  | "launcher"
  /** A built-in whose operands are the names of variables. */
  | "takes names"
  /** A built-in whose operands are `name=value`. */
  | "declaration";

export interface Program {
  readonly kind?: Kind;
  /** An option whose value is the next word. */
  readonly valueOption?: RegExp;
  /** An option that is followed by source code, as `-c` is for `sh`. */
  readonly sourceOption?: RegExp;
  /** An option with which the operand is not run, but only checked or looked up, or is an installed module. */
  readonly inertOption?: RegExp;
  /** True if an operand comes before the command, such as a duration or a host. */
  readonly hasLeadingOperand?: boolean;
  /** True if the operands are joined into a line for a shell. */
  readonly joinsOperands?: boolean;
  /** True if `$1` in the program's source has a meaning of its own. */
  readonly hasOwnDollars?: boolean;
  readonly isPosix?: boolean;
  /** True if a variable can be declared an integer or a reference. */
  readonly hasAttributes?: boolean;
}

const SHELL: Program = {
  kind: "shell",
  valueOption: /^-[a-z]*o$/,
  sourceOption: /^-[a-z]*c[a-z]*$/,
  inertOption: /^-n$/,
  hasOwnDollars: true,
};

/** Programs that behave alike share a row. */
const TABLE: Readonly<Record<string, Program>> = {
  "sh bash dash zsh ksh ash": { ...SHELL, isPosix: true },
  "fish csh tcsh": SHELL,
  "python": { kind: "interpreter", valueOption: /^-[WX]$/, sourceOption: /^-\w*c$/, inertOption: /^-m/ },
  "node bun": {
    kind: "interpreter",
    sourceOption: /^(?:-p?e|-p|--(?:eval|print)=?)$/,
    inertOption: /^(?:-c|--check)$/,
  },
  "deno": { kind: "interpreter", sourceOption: /^(?:eval|--eval=?)$/ },
  "php": { kind: "interpreter", sourceOption: /^-[rBRE]$/, inertOption: /^-l$/ },
  // `perl -c` is not inert, since it runs the script's BEGIN blocks.
  "perl": { kind: "interpreter", sourceOption: /^-[\w.]*[eE]$/, hasOwnDollars: true },
  "ruby": { kind: "interpreter", sourceOption: /^-[\w.]*e$/, inertOption: /^-w?cw?$/, hasOwnDollars: true },
  "awk gawk mawk nawk goawk": { kind: "awk", valueOption: /^-[vFf]$/, sourceOption: /^-e$/, hasOwnDollars: true },

  "nohup builtin busybox": { kind: "wrapper" },
  "command": { kind: "wrapper", inertOption: /^-[vV]/ },
  "env": { kind: "wrapper", valueOption: /^-[uC]$/ },
  "exec": { kind: "wrapper", valueOption: /^-a$/ },
  "flock": { kind: "wrapper", valueOption: /^-[wE]$/, hasLeadingOperand: true },
  "nice": { kind: "wrapper", valueOption: /^-n$/ },
  "stdbuf": { kind: "wrapper", valueOption: /^-[ioe]$/ },
  "sudo": { kind: "wrapper", valueOption: /^(?:-[ug]|--user|--group)$/ },
  "time": { kind: "wrapper", valueOption: /^-[fo]$/ },
  "timeout": { kind: "wrapper", valueOption: /^-[sk]$/, hasLeadingOperand: true },
  "xargs": { kind: "wrapper", valueOption: /^-[InPLdasE]$/ },

  "find parallel docker podman kubectl": { kind: "launcher" },
  "ssh": { kind: "launcher", valueOption: /^-[piolFJLR]$/, hasLeadingOperand: true, joinsOperands: true },
  "watch": { kind: "launcher", valueOption: /^-n$/, joinsOperands: true },

  "unset": { kind: "takes names" },
  "read": { kind: "takes names", valueOption: /^-(?:\w*[pdnNu]|[ti])$/ },
  "mapfile readarray": { kind: "takes names", valueOption: /^-\w*[dnu]$/ },
  "export readonly": { kind: "declaration" },
  "declare typeset local": { kind: "declaration", hasAttributes: true },
};

export const PROGRAMS: ReadonlyMap<string, Program> = new Map(
  Object.entries(TABLE).flatMap(([names, program]) => names.split(" ").map((name) => [name, program] as const)),
);

/** A program's row, which is empty for an ordinary program. A language's name may end in a version, as in `python3`. */
export function programNamed(name: string): Program {
  const language = PROGRAMS.get(trimTrailing(name, "0123456789."));
  return language?.sourceOption ? language : PROGRAMS.get(name) ?? {};
}

/** The source of a pattern that matches the name of any program of one kind. */
export function namePattern(kind: Kind): string {
  const names = [...PROGRAMS.keys()].filter((name) => programNamed(name).kind === kind);
  return `(?:${names.join("|")})`;
}
