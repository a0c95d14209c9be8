// Says which parts of a simple command are run as code, or evaluated in a way that can run code.
import type { Span } from "../base/located_text.ts";
import { afterWord, expectsSource, isShell, NO_COMMAND } from "./simple_command.ts";
import type { ShellCommand, ShellWord } from "./parse_script.ts";

const INTERPRETER = /^(?:python|node|php|perl|ruby)[\d.]*$/;
/** The programs that start another, each with those of its options whose value is the next word. */
const WRAPPERS = new Map([
  ["sudo", ["-u", "-g"]],
  ["env", ["-u", "-C"]],
  ["xargs", ["-I", "-n", "-P", "-L", "-d", "-a", "-s", "-E"]],
  ["timeout", ["-s", "-k"]],
  ["nice", ["-n"]],
  ["exec", ["-a"]],
  ["nohup", []],
  ["command", []],
  ["builtin", []],
]);
/** The names under which a program can be told to read its script from standard input. */
const STANDARD_INPUT = ["-", "/dev/stdin"];

/** A command without the wrappers, such as `sudo`, that start it. */
export interface Invocation {
  /** The program's name without its folder. */
  readonly program: string;
  readonly programWord: ShellWord;
  readonly operands: readonly ShellWord[];
  readonly wrapperWords: readonly string[];
}

function nameOf({ value }: ShellWord): string {
  return value.slice(value.lastIndexOf("/") + 1);
}

/** The index of the first word from `start` on that is neither an option nor the value of one. */
function skipOptions(words: readonly ShellWord[], start: number, withValue: readonly string[]): number {
  let index = start;
  while (/^-./.test(words[index]?.value ?? "")) index += withValue.includes(words[index]!.value) ? 2 : 1;
  return index;
}

export function invocationOf({ words }: ShellCommand): Invocation {
  let start = 0;
  while (true) {
    const wrapper = nameOf(words[start]!);
    const withValue = WRAPPERS.get(wrapper);
    const onlyLooksUp = wrapper === "command" && /^-[vV]/.test(words[start + 1]?.value ?? "");
    if (!withValue || onlyLooksUp) break;
    let next = skipOptions(words, start + 1, withValue);
    // The first operand of `timeout` is its duration.
    if (wrapper === "timeout") next++;
    while (/^\w+=/.test(words[next]?.value ?? "")) next++;
    if (next >= words.length) break;
    start = next;
  }
  const programWord = words[start]!;
  const wrapperWords = words.slice(0, start).map(({ value }) => value);
  return { program: nameOf(programWord), programWord, operands: words.slice(start + 1), wrapperWords };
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

/** Whether an option has a program only check a script's syntax, or run an installed module instead. */
function runsNoScript(program: string, option: string): boolean {
  if (isShell({ program })) return option === "-n";
  if (program.startsWith("php")) return option === "-l";
  return /^(?:-m|--check)/.test(option);
}

/** Where a shell or another interpreter gets its script from, unless that is a word such as the one after `-c`. */
function scriptsOf(command: ShellCommand, invocation: Invocation): readonly Span[] {
  const { program, operands } = invocation;
  const sources = sourceWordsOf(command);
  if (sources.length) return isFilledByXargs(sources, invocation) ? command.input : [];

  const runsShell = isShell({ program });
  const fileIndex = skipOptions(operands, 0, runsShell ? ["-o", "-eo", "-euo"] : ["-W", "-X"]);
  const options = operands.slice(0, fileIndex).map(({ value }) => value);
  if (options.some((option) => runsNoScript(program, option))) return [];

  const file = operands[fileIndex];
  const isToldToReadInput = runsShell && options.some((option) => /^-[a-z]*s/.test(option));
  if (file && !isToldToReadInput && !STANDARD_INPUT.includes(file.value)) return [file];
  // The scanner of blocks knows better which parts of a shell's here-document are code.
  return command.document && !runsShell ? [...command.input, command.document] : command.input;
}

/** What a command runs besides its source words: a script, its standard input, or a command line for later. */
export function codeOf(command: ShellCommand, invocation: Invocation): readonly Span[] {
  const { program, operands } = invocation;
  if (isShell({ program }) || INTERPRETER.test(program)) return scriptsOf(command, invocation);
  switch (program) {
    case "source":
    case ".":
      return STANDARD_INPUT.includes(operands[0]?.value ?? "") ? command.input : operands.slice(0, 1);
    case "trap":
      return operands.slice(skipOptions(operands, 0, [])).slice(0, 1);
    case "watch":
      return operands.slice(skipOptions(operands, 0, ["-n"]));
    case "ssh":
      return operands.slice(skipOptions(operands, 0, ["-p", "-i", "-o", "-l", "-F", "-J", "-L", "-R"]) + 1);
    default:
      return [];
  }
}

/** The `name` of `name=value`. */
function declaredName({ at, raw }: ShellWord): Span {
  return { at, raw: raw.split("=", 1)[0]! };
}

/** The words that a built-in takes as arithmetic or as a variable's name. bash runs the command in `x[$(command)]`. */
export function evaluatedWordsOf({ program, operands }: Invocation): readonly Span[] {
  switch (program) {
    case "let":
      return operands;
    case "unset":
      return operands.slice(skipOptions(operands, 0, []));
    case "read":
    case "mapfile":
    case "readarray": {
      const withValue = operands.map(({ value }) => value).filter((value) => /^-\w*[pdnNu]$/.test(value));
      return operands.slice(skipOptions(operands, 0, program === "read" ? [...withValue, "-t", "-i"] : withValue));
    }
    case "getopts":
      return operands.slice(1, 2);
    case "declare":
    case "typeset":
    case "local":
      return operands.some(({ value }) => /^-\w*[in]/.test(value)) ? operands : operands.map(declaredName);
    case "export":
    case "readonly":
      return operands.map(declaredName);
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
