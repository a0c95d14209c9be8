/** Programs whose single-quoted source has a `$1` of its own. */
const SHELL = /^(?:ba|da|z|k|a|fi|t?c)?sh$/;
const OWN_DOLLARS = /^(?:[gmn]?awk|perl|ruby)[\d.]*$/;
/** Programs that take source after `-c` or `-e`. */
const INTERPRETER = /^(?:python|node|deno|bun|php|perl|ruby)[\d.]*$/;
/** Words after which the real program is still to come. */
const PREFIX =
  /^(?:[!{]|if|then|elif|else|while|until|do|time|exec|command|env|sudo|nohup|nice|xargs|timeout|busybox|\w+(?:\[.*\])?\+?=[^]*)$/;
/** Programs that start another somewhere among their arguments. */
const LAUNCHER =
  /^(?:env|sudo|nice|xargs|timeout|time|find|parallel|docker|podman|kubectl|ssh|watch|flock|stdbuf|exec|command)$/;
const DECLARES = /^(?:export|local|declare|readonly|typeset)$/;
const REDIRECTION = /^\d*(?:&?>>?|<|[<>]&|>\|)(?!<)(.*)/s;

/** What is known of the simple command that is being read, from its words so far. */
export interface ShellCommand {
  /** The program, less its folder; empty until it is seen. */
  readonly program: string;
  /** Whether it is one that starts another program. */
  readonly launches: boolean;
  /** Whether it declares integers, whose values the shell evaluates. */
  readonly declaresIntegers: boolean;
  readonly previous: string;
  /** Whether an option such as `-c` has said that source is to come. */
  readonly awaitsSource: boolean;
  /** Whether the program has had its source, so that further words are its data. */
  readonly hadSource: boolean;
  /** Whether the next word is the file of a redirection. */
  readonly awaitsFile: boolean;
}

export const NO_COMMAND: ShellCommand = {
  program: "",
  launches: false,
  declaresIntegers: false,
  previous: "",
  awaitsSource: false,
  hadSource: false,
  awaitsFile: false,
};

function announcesSource(program: string, word: string): boolean {
  if (SHELL.test(program)) return /^-[a-z]*c[a-z]*$/.test(word);
  return INTERPRETER.test(program) && /^(?:-[\w.]*[ceE]|-p|-r|--eval=?|eval)$/.test(word);
}

/** Whether the word that starts with `start` is source for the program. */
export function expectsSource(
  { program, previous, awaitsSource, hadSource, awaitsFile }: ShellCommand,
  start: string,
): boolean {
  if (awaitsFile || REDIRECTION.test(start)) return false;
  if (program.endsWith("awk")) {
    return previous === "-e" || (!hadSource && !/^-[vFf]$/.test(previous) && !/^-[vF]/.test(start));
  }
  return program === "eval" || awaitsSource || announcesSource(program, start.split(/['"$]/, 1)[0]!);
}

export function afterWord(command: ShellCommand, word: string): ShellCommand {
  const redirection = REDIRECTION.exec(word);
  if (!word || redirection || command.awaitsFile) {
    return { ...command, awaitsFile: word ? redirection?.[1] === "" : command.awaitsFile };
  }
  const name = word.slice(word.lastIndexOf("/") + 1).replace(/["'\\]/g, "");
  const launches = command.launches || (!command.program && LAUNCHER.test(name));
  const isProgram = command.program
    ? command.launches && !expectsSource(command, word) &&
      (SHELL.test(name) || OWN_DOLLARS.test(name) || INTERPRETER.test(name))
    : !PREFIX.test(word);
  if (isProgram) return { ...NO_COMMAND, program: name, launches };
  const isOption = word.startsWith("-");
  return {
    ...command,
    launches,
    declaresIntegers: command.declaresIntegers || (DECLARES.test(command.program) && /^-\w*i/.test(word)),
    previous: word,
    awaitsSource: announcesSource(command.program, word) || (command.awaitsSource && isOption),
    hadSource: command.hadSource || word === "-f" || (expectsSource(command, word) && !isOption),
  };
}

export function isShell({ program }: ShellCommand): boolean {
  return SHELL.test(program);
}

export function hasOwnDollars({ program }: ShellCommand): boolean {
  return SHELL.test(program) || OWN_DOLLARS.test(program);
}

/** Whether the shell evaluates what comes after `start` in a word: an integer's value, or an array's index. */
export function evaluatesRest({ program, declaresIntegers }: ShellCommand, start: string): boolean {
  const takesNames = !program || program === "unset" || DECLARES.test(program);
  return program === "let" || declaresIntegers || (takesNames && /^["']?\w+\[[^\]]*$/.test(start));
}

/** Whether the shell takes the word that starts with `word` as one value, without splitting it. */
export function wantsOneWord({ program, previous }: ShellCommand, word: string): boolean {
  const isAssignment = /^\w+\+?=/.test(word) && (!program || DECLARES.test(program));
  return isAssignment || program === "[[" || program === "case" || previous === "<<<";
}
