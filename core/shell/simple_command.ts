const SHELL = /^(?:ba|da|z|k|a|fi|t?c)?sh$/;
const POSIX_SHELL = /^(?:ba|da|z|k|a)?sh$/;
/** Programs other than shells in whose source `$1` has a meaning of its own. */
const OWN_DOLLARS = /^(?:[gmn]?awk|perl|ruby)[\d.]*$/;
/** Programs that take source after an option such as `-c` or `-e`. */
const INTERPRETER = /^(?:python|node|deno|bun|php|perl|ruby)[\d.]*$/;
/** Reserved words, wrappers and assignments: words after which the real program is still to come. */
const PREFIX =
  /^(?:[!{]|if|then|elif|else|while|until|do|time|exec|command|env|sudo|nohup|nice|xargs|timeout|busybox|\w+(?:\[.*\])?\+?=[^]*)$/;
/** Programs that start another somewhere among their arguments. */
const LAUNCHER =
  /^(?:env|sudo|nice|xargs|timeout|time|find|parallel|docker|podman|kubectl|ssh|watch|flock|stdbuf|exec|command)$/;
const DECLARES = /^(?:export|local|declare|readonly|typeset)$/;
const REDIRECTION = /^\d*(?:&?>>?|<|[<>]&|>\|)(?!<)(.*)/s;

/** What is known of the simple command that is being read, from its words so far. */
export interface SimpleCommand {
  /** The program's name without its folder. It is empty until that word has been read. */
  readonly program: string;
  /** Whether the command starts another program, as `xargs` and `sudo` do. */
  readonly launches: boolean;
  /** Whether it declares integers (`declare -i`), whose values the shell evaluates. */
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
  launches: false,
  declaresIntegers: false,
  previousWord: "",
  awaitsSource: false,
  hadSource: false,
  awaitsFile: false,
};

/** Whether a word is the option after which this program takes source code, such as `-c` for `sh`. */
function announcesSource(program: string, word: string): boolean {
  if (SHELL.test(program)) return /^-[a-z]*c[a-z]*$/.test(word);
  return INTERPRETER.test(program) && /^(?:-[\w.]*[ceE]|-p|-r|--eval=?|eval)$/.test(word);
}

/** awk's program is its first word that is neither an option's value nor an option with its value attached. */
function isAwkProgram({ previousWord, hadSource }: SimpleCommand, wordStart: string): boolean {
  if (previousWord === "-e") return true;
  return !hadSource && !/^-[vFf]$/.test(previousWord) && !/^-[vF]/.test(wordStart);
}

/** Whether the word that begins with `wordStart` is source code for the command's program. */
export function expectsSource(command: SimpleCommand, wordStart: string): boolean {
  const { program, awaitsSource, awaitsFile } = command;
  if (awaitsFile || REDIRECTION.test(wordStart)) return false;
  if (program.endsWith("awk")) return isAwkProgram(command, wordStart);
  // The source may be attached to its option, as in `perl -ne'…'`.
  const attachedOption = wordStart.split(/['"$]/, 1)[0]!;
  return program === "eval" || awaitsSource || announcesSource(program, attachedOption);
}

/** Whether a word names the program to run, either the first or one that a launcher starts. */
function namesProgram(command: SimpleCommand, word: string, name: string): boolean {
  if (!command.program) return !PREFIX.test(word);
  if (!command.launches || expectsSource(command, word)) return false;
  return SHELL.test(name) || OWN_DOLLARS.test(name) || INTERPRETER.test(name);
}

/** What is known of a command once one more of its words has been read. */
export function afterWord(command: SimpleCommand, word: string): SimpleCommand {
  if (!word) return command;
  const redirection = REDIRECTION.exec(word);
  if (redirection || command.awaitsFile) return { ...command, awaitsFile: redirection?.[1] === "" };

  const name = word.slice(word.lastIndexOf("/") + 1).replace(/["'\\]/g, "");
  const launches = command.launches || (!command.program && LAUNCHER.test(name));
  if (namesProgram(command, word, name)) return { ...NO_COMMAND, program: name, launches };

  const isOption = word.startsWith("-");
  return {
    ...command,
    launches,
    declaresIntegers: command.declaresIntegers || (DECLARES.test(command.program) && /^-\w*i/.test(word)),
    previousWord: word,
    awaitsSource: announcesSource(command.program, word) || (command.awaitsSource && isOption),
    hadSource: command.hadSource || word === "-f" || (expectsSource(command, word) && !isOption),
  };
}

export function isShell({ program }: Pick<SimpleCommand, "program">): boolean {
  return SHELL.test(program);
}

export function isPosixShell({ program }: SimpleCommand): boolean {
  return POSIX_SHELL.test(program);
}

/** Whether `$1` in this program's source is the program's own, as a field of awk's is. */
export function hasOwnDollars({ program }: SimpleCommand): boolean {
  return SHELL.test(program) || OWN_DOLLARS.test(program);
}

/** Whether the command is a `[[ … ]]` that has not been closed yet. */
export function isInTest({ program, previousWord }: SimpleCommand): boolean {
  return program === "[[" && previousWord !== "]]";
}

/** The array whose subscript is open at the end of `wordStart`, as `a` is in `a[` and `unset a[`. */
export function subscriptedArray({ program }: SimpleCommand, wordStart: string): string | null {
  const takesNames = !program || program === "unset" || DECLARES.test(program);
  return takesNames ? /^["']?(\w+)\[[^\]]*$/.exec(wordStart)?.[1] ?? null : null;
}

/** Whether the shell takes the word that begins with `wordStart` as one value, without splitting it. */
export function wantsOneWord({ program, previousWord }: SimpleCommand, wordStart: string): boolean {
  const isAssignment = /^\w+\+?=/.test(wordStart) && (!program || DECLARES.test(program));
  return isAssignment || program === "[[" || program === "case" || previousWord === "<<<";
}
