import { programNamed } from "./programs.ts";

/** A reserved word or an assignment, after which the program is still to come. */
const BEFORE_PROGRAM = /^(?:[!{]|if|then|elif|else|while|until|do|\w+(?:\[.*\])?\+?=[^]*)$/;
const REDIRECTION = /^\d*(?:&?>>?|<|[<>]&|>\|)(?!<)(.*)/s;

/** What is known of the simple command that is being read, from its words so far. */
export interface SimpleCommand {
  /** The program's name without its folder. It is empty until that word has been read. */
  readonly program: string;
  /** The latest wrapper, such as `sudo`, while the program is still to come. */
  readonly wrapper: string;
  /** Whether that wrapper's own operand, such as the duration of `timeout`, is still to come. */
  readonly awaitsOperand: boolean;
  /** Whether the command starts another program, as `xargs` and `sudo` do. */
  readonly launches: boolean;
  /** Whether the command declares integers (`declare -i`), whose values the shell evaluates. */
  readonly declaresIntegers: boolean;
  readonly previousWord: string;
  /** Whether an option such as `-c` has said that source code comes next. */
  readonly awaitsSource: boolean;
  /** Whether the program has had its source code, so that further words are its data. */
  readonly hadSource: boolean;
  /** Whether the next word is the file of a redirection. */
  readonly awaitsFile: boolean;
}

export const NO_COMMAND: SimpleCommand = {
  program: "",
  wrapper: "",
  awaitsOperand: false,
  launches: false,
  declaresIntegers: false,
  previousWord: "",
  awaitsSource: false,
  hadSource: false,
  awaitsFile: false,
};

/** Whether the word that begins with `wordStart` is source code for the command's program. */
export function expectsSource(command: SimpleCommand, wordStart: string): boolean {
  const { program, previousWord, awaitsSource, awaitsFile, hadSource } = command;
  const { kind, valueOption, sourceOption } = programNamed(program);
  if (awaitsFile || REDIRECTION.test(wordStart)) return false;
  if (program === "eval" || awaitsSource) return true;
  // awk's program is its first word that is neither an option's value nor an option with its value attached.
  if (kind === "awk") return !hadSource && !valueOption?.test(previousWord) && !/^-[vF]/.test(wordStart);
  // The source may be attached to its option, as in `perl -ne'…'`.
  return sourceOption?.test(wordStart.split(/['"$]/, 1)[0]!) ?? false;
}

/** The name of the program that a word would start, without its folder and quotes. */
export function programNameOf(word: string): string {
  return word.slice(word.lastIndexOf("/") + 1).replace(/["'\\]/g, "");
}

/** Reads a word of a command whose program is still to come. */
function afterLeadingWord(command: SimpleCommand, word: string): SimpleCommand {
  const { wrapper, previousWord, launches } = command;
  const { valueOption, inertOption } = programNamed(wrapper);
  const isWrappersOption = wrapper !== "" && word.startsWith("-") && !inertOption?.test(word);
  const skipped = { ...command, previousWord: word };
  if (isWrappersOption || valueOption?.test(previousWord) || BEFORE_PROGRAM.test(word)) return skipped;
  if (command.awaitsOperand) return { ...skipped, awaitsOperand: false };

  const name = programNameOf(word);
  const { kind, hasLeadingOperand = false } = programNamed(name);
  if (kind === "wrapper") return { ...skipped, wrapper: name, awaitsOperand: hasLeadingOperand, launches: true };
  return { ...NO_COMMAND, program: name, launches: launches || kind === "launcher" };
}

/** What is known of a command once one more of its words has been read. */
export function afterWord(command: SimpleCommand, word: string): SimpleCommand {
  if (!word) return command;
  const redirection = REDIRECTION.exec(word);
  if (redirection || command.awaitsFile) return { ...command, awaitsFile: redirection?.[1] === "" };
  if (!command.program) return afterLeadingWord(command, word);

  const name = programNameOf(word);
  const isSource = expectsSource(command, word);
  const isLaunched = command.launches && !isSource && programNamed(name).sourceOption;
  if (isLaunched) return { ...NO_COMMAND, program: name, launches: true };

  const { kind, sourceOption } = programNamed(command.program);
  const isOption = word.startsWith("-");
  return {
    ...command,
    declaresIntegers: command.declaresIntegers || (kind === "declaration" && /^-\w*i/.test(word)),
    previousWord: word,
    awaitsSource: sourceOption?.test(word) || (command.awaitsSource && isOption),
    hadSource: command.hadSource || word === "-f" || (isSource && !isOption),
  };
}

/**
 * Which of a command's words is its program, as `sh` is in `A=1 sudo -u me sh`. It is the first if no word is.
 * With `wrappers`, any other wrapper counts as the program.
 */
export function indexOfProgram(words: readonly string[], wrappers?: readonly string[]): number {
  let command = NO_COMMAND;
  for (const [index, word] of words.entries()) {
    command = afterWord(command, word);
    const isOtherWrapper = wrappers && command.wrapper && !wrappers.includes(command.wrapper);
    if (command.program || isOtherWrapper) return index;
  }
  return 0;
}

export function isShell({ program }: SimpleCommand): boolean {
  return programNamed(program).kind === "shell";
}

/** Whether the command is a `[[ … ]]` that has not been closed yet. */
export function isInTest({ program, previousWord }: SimpleCommand): boolean {
  return program === "[[" && previousWord !== "]]";
}

/** The array whose subscript is open at the end of `wordStart`, as `a` is in `a[` and `unset a[`. */
export function subscriptedArray({ program }: SimpleCommand, wordStart: string): string | null {
  const takesNames = !program || program === "unset" || programNamed(program).kind === "declaration";
  return takesNames ? /^["']?(\w+)\[[^\]]*$/.exec(wordStart)?.[1] ?? null : null;
}

/** Whether the shell takes the word that begins with `wordStart` as one value, without splitting it. */
export function wantsOneWord({ program, previousWord }: SimpleCommand, wordStart: string): boolean {
  const isAssignment = /^\w+\+?=/.test(wordStart) && (!program || programNamed(program).kind === "declaration");
  return isAssignment || program === "[[" || program === "case" || previousWord === "<<<";
}
