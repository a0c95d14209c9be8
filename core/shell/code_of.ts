// Says which parts of a simple command are run as code, or evaluated in a way that can run code.
import type { Span } from "../base/located_text.ts";
import type { ShellCommand, ShellWord } from "./parse_script.ts";
import { programNamed } from "./programs.ts";
import { afterWord, expectsSource, indexOfProgram, NO_COMMAND, programNameOf } from "./simple_command.ts";

/** The names under which a program can be told to read its script from standard input. */
const STANDARD_INPUT = ["-", "/dev/stdin"];

/** A command without the wrappers, such as `sudo`, that start it. */
interface Invocation {
  /** The program's name without its folder. */
  readonly program: string;
  readonly programWord: ShellWord;
  readonly operands: readonly ShellWord[];
  readonly wrapperWords: readonly string[];
}

export function invocationOf({ words }: ShellCommand): Invocation {
  const values = words.map(({ value }) => value);
  const start = indexOfProgram(values);
  const program = programNameOf(values[start]!);
  return {
    program,
    programWord: words[start]!,
    operands: words.slice(start + 1),
    wrapperWords: values.slice(0, start),
  };
}

/** The index of the first operand that is neither an option nor the value of one. */
function endOfOptions({ program, operands }: Invocation): number {
  const { valueOption } = programNamed(program);
  let index = 0;
  while (/^-./.test(operands[index]?.value ?? "")) index += valueOption?.test(operands[index]!.value) ? 2 : 1;
  return index;
}

/** The words that are a program's source, as those after `eval` and `sh -c` are. */
export function sourceWordsOf({ words }: ShellCommand): ShellWord[] {
  const sources: ShellWord[] = [];
  let known = NO_COMMAND;
  for (const word of words) {
    const isOption = /^-[\w.-]*$/.test(word.raw);
    if (!isOption && expectsSource(known, word.raw)) sources.push(word);
    known = afterWord(known, word.raw);
  }
  return sources;
}

/** Whether `xargs -I {}` writes its input into one of these words. */
function isFilledByXargs(sources: readonly ShellWord[], { wrapperWords }: Invocation): boolean {
  const marker = /\bxargs .*?-I ?(\S+)/.exec(wrapperWords.join(" "))?.[1];
  return marker !== undefined && sources.some(({ value }) => value.includes(marker));
}

/** Where a shell or another interpreter gets its script from, unless that is a word such as the one after `-c`. */
function scriptsOf(command: ShellCommand, invocation: Invocation): readonly Span[] {
  const { program, operands } = invocation;
  const sources = sourceWordsOf(command);
  if (sources.length) return isFilledByXargs(sources, invocation) ? command.input : [];

  const { kind, inertOption } = programNamed(program);
  const runsShell = kind === "shell";
  const fileIndex = endOfOptions(invocation);
  const options = operands.slice(0, fileIndex).map(({ value }) => value);
  if (options.some((option) => inertOption?.test(option))) return [];

  const file = operands[fileIndex];
  const isToldToReadInput = runsShell && options.some((option) => /^-[a-z]*s/.test(option));
  if (file && !isToldToReadInput && !STANDARD_INPUT.includes(file.value)) return [file];
  // The scanner of blocks knows better which parts of a shell's here-document are code.
  return command.document && !runsShell ? [...command.input, command.document] : command.input;
}

/** What a command runs besides its source words: a script, its standard input, or a command line for later. */
export function codeOf(command: ShellCommand, invocation: Invocation): readonly Span[] {
  const { program, operands } = invocation;
  const { kind, joinsOperands, hasLeadingOperand } = programNamed(program);
  if (kind === "shell" || kind === "interpreter") return scriptsOf(command, invocation);
  const afterOptions = operands.slice(endOfOptions(invocation));
  if (joinsOperands) return afterOptions.slice(hasLeadingOperand ? 1 : 0);
  if (program === "trap") return afterOptions.slice(0, 1);
  if (program !== "source" && program !== ".") return [];
  return STANDARD_INPUT.includes(operands[0]?.value ?? "") ? command.input : operands.slice(0, 1);
}

/** The `name` of `name=value`. */
function declaredName({ at, raw }: ShellWord): Span {
  return { at, raw: raw.split("=", 1)[0]! };
}

/** The words that a built-in takes as arithmetic or as a variable's name. bash runs the command in `x[$(command)]`. */
export function evaluatedWordsOf(invocation: Invocation): readonly Span[] {
  const { program, operands } = invocation;
  const { kind, hasAttributes } = programNamed(program);
  if (kind === "takes names") return operands.slice(endOfOptions(invocation));
  if (hasAttributes && operands.some(({ value }) => /^-\w*[in]/.test(value))) return operands;
  if (kind === "declaration") return operands.map(declaredName);
  switch (program) {
    case "let":
      return operands;
    case "getopts":
      return operands.slice(1, 2);
    case "printf":
      if (operands[0]?.value === "-v") return operands.slice(1, 2);
      return operands.slice(0, 1).filter(({ value }) => value.startsWith("-v"));
    case "test":
    case "[":
      return operands.filter((_, index) => operands[index - 1]?.value === "-v");
    default:
      return [];
  }
}

/** Whether `inner` starts inside `outer`. */
export function startsIn(outer: Span, inner: Span): boolean {
  return inner.at >= outer.at && inner.at < outer.at + outer.raw.length;
}
