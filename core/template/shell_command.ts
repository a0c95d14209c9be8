/** Programs whose single-quoted source has a `$1` of its own. */
const SHELL = /^(?:ba|da|z|k|a|fi|t?c)?sh$/;
const OWN_DOLLARS = /^(?:[gmn]?awk|perl|ruby)[\d.]*$/;
/** Programs that take source after `-c` or `-e`. */
const INTERPRETER = /^(?:python|node|deno|bun|php|perl|ruby)[\d.]*$/;
/** Words after which the real program is still to come. */
const PREFIX =
  /^(?:[!{]|if|then|elif|else|while|until|do|time|exec|command|env|sudo|nohup|nice|xargs|timeout|busybox|\w+\+?=.*)$/;
/** Programs that start another somewhere among their arguments. */
const LAUNCHER =
  /^(?:env|sudo|nice|xargs|timeout|find|parallel|docker|podman|kubectl|ssh|watch|flock|stdbuf|submodule)$/;

/** What is known of the simple command that is being read, from its words so far. */
export interface ShellCommand {
  /** The program, less its folder; empty until it is seen. */
  readonly program: string;
  readonly launches: boolean;
  /** The options of the program that wait for a value, or the last word. */
  readonly previous: string;
  /** Whether the program has had its source, so that further words are its data. */
  readonly hadSource: boolean;
}

export const NO_COMMAND: ShellCommand = { program: "", launches: false, previous: "", hadSource: false };

/** Whether the word that comes next is source for the program. */
export function expectsSource({ program, previous, hadSource }: ShellCommand): boolean {
  if (program === "eval") return true;
  if (program.endsWith("awk")) return !hadSource && !/^-[vFf]$/.test(previous);
  if (SHELL.test(program)) return /^-[a-z]*c[a-z]*$/.test(previous);
  return INTERPRETER.test(program) && /^(?:-\w*[ceErp]|--eval|eval)$/.test(previous);
}

export function afterWord(command: ShellCommand, word: string): ShellCommand {
  const name = word.slice(word.lastIndexOf("/") + 1);
  const launches = command.launches || LAUNCHER.test(name);
  const isProgram = command.program
    ? command.launches && (SHELL.test(name) || OWN_DOLLARS.test(name) || INTERPRETER.test(name))
    : !PREFIX.test(word);
  if (isProgram) return { program: name, launches, previous: "", hadSource: false };
  const hadSource = command.hadSource || (expectsSource(command) && !word.startsWith("-"));
  return { ...command, launches, previous: word, hadSource };
}

export function isShell({ program }: ShellCommand): boolean {
  return SHELL.test(program);
}

export function hasOwnDollars({ program }: ShellCommand): boolean {
  return SHELL.test(program) || OWN_DOLLARS.test(program);
}

/** Whether the shell takes the word that starts with `word` as one value, without splitting it. */
export function wantsOneWord({ program, previous }: ShellCommand, word: string): boolean {
  const isAssignment = /^\w+\+?=/.test(word) && /^(?:|export|local|declare|readonly|typeset)$/.test(program);
  return isAssignment || program === "[[" || program === "case" || previous === "<<<";
}
