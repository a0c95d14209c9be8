// bash runs the command in `x[$(command)]` wherever it evaluates that text: as arithmetic, as a subscript or as the
// name of a variable. A value can reach such a place by any number of copies, so no attempt is made to follow it.
// Instead there are two questions, and both err on the side of yes: could this value run, and does this script
// evaluate anything at all? Quotes are disregarded, so that the program in `bash -c '…'` is seen too.
import { programNamed } from "./programs.ts";
import { indexOfProgram } from "./simple_command.ts";

/** What starts a command or an expansion. Text may lie between the two characters, since a script can remove it. */
const SUBSTITUTION = /`|\$[^\s$]*[({]|\$\s+[({]|\$\[|[<>]\(/;
/** `$` or a backtick as a numeric escape, which `printf %b`, `echo -e` and `${x@P}` decode. */
const ESCAPED_SUBSTITUTION = /\\(?:0{0,2}44|0?140|x24|x60|[uU]0{0,6}(?:24|60))/;

/** Expansions that are numbers whatever the arguments are. */
const COUNT = /\$[#?$]|\$\{#(?:\w+(?:\[[@*]\])?|[@*])?\}/g;
const COMPARISON_OF_NUMBERS = /\s"?\d{1,20}"?[ \t]+-(?:eq|ne|lt|le|gt|ge)[ \t]+"?\d{1,20}"?(?=\s)/g;

const EVALUATING_SYNTAX = [
  // Arithmetic that is more than numbers. The brackets of a regular expression, as in `=~ ^((a|b)c)`, are none.
  /\(\((?<!=~[ \t]{1,9}[^\s$`;&"']{0,200})(?![\d\s+*/%<>=!&|^~?:,-]{0,200}\)\))|\$\[/,
  // An offset, `${x:n}`, or a subscript, `${a[n]}` or `a[n]=`, that is not a number.
  /\$\{(?:\w+(?:\[[@*\d]{1,20}\])?|[@*]):(?![-=?+])(?![\d\s:-]{1,40}\})/,
  /\$\{#?\w+\[(?![@*\d-]{1,20}\])/,
  /(?<!\[\d{1,20})\](?:\+?=|\}[<>])/,
  // Indirection, and expansion as a prompt.
  /\$\{!|@P\}/,
  // bash expands the word after `>&` twice.
  />&\s?["']?\$/,
  // Variables whose values bash evaluates by itself.
  /(?<![${])\b(?:S?RANDOM|OPTIND|SECONDS|LINENO|HISTCMD|BASHPID|PS[0-4]|BASH_ENV|PROMPT_COMMAND)\b/,
];

/** Where a command can start: after an operator, or in the code given to a shell, `eval` or `trap`. */
const COMMAND_START = /[\n;&|()]|\s-\w{0,9}c\s|\b(?:eval|trap)\s/;
/** The further options of a shell, between its `-c` and its code. */
const LEADING_OPTIONS = /^(?:\s*-\S+)+/;
const WORD = /(?:"[^"]*"?|'[^']*'?|[^\s"'])+/g;

/** An operator of `[[ … ]]` that evaluates its operand as arithmetic or as a variable's name. */
const EVALUATING_TEST = /\s-(?:eq|ne|lt|le|gt|ge|v|R)\s/;
/** The ways to make an array without `declare`. */
const MAKES_ARRAY = /=\(|\b(?:mapfile|readarray)\b|\bread\s.{0,40}-\w{0,9}a/;

interface BuiltInCall {
  readonly program: string;
  /** The words after the program and before any input redirection, without their quotes. */
  readonly operands: readonly string[];
}

function unquoted(word: string): string {
  return word.replace(/["'\\]/g, "");
}

function callIn(piece: string): BuiltInCall {
  const words = [...piece.matchAll(/\S+/g)].filter(([word]) => !/^\d*[<>]/.test(unquoted(word)));
  const program = words[indexOfProgram(words.map(([word]) => unquoted(word)))];
  if (!program) return { program: "", operands: [] };
  const operands = (piece.slice(program.index + program[0].length).match(WORD) ?? []).map(unquoted);
  const input = operands.findIndex((operand) => operand.startsWith("<<"));
  return { program: unquoted(program[0]), operands: input < 0 ? operands : operands.slice(0, input) };
}

function commandsIn(script: string): BuiltInCall[] {
  // The `$` keeps it visible that a word has a substitution in it.
  const pieces = script.replaceAll("\\\n", " ").replaceAll("`", "$\n").split(COMMAND_START);
  return pieces.map((piece) => callIn(piece.replace(LEADING_OPTIONS, "")));
}

function isComputed(name: string): boolean {
  return /[$[]/.test(name);
}

/** `declare` evaluates a computed name, and the value of an integer, a reference or an array. */
function declarationEvaluates({ operands }: BuiltInCall, hasArrays: boolean): boolean {
  return operands.some((operand) => {
    const name = operand.split("=", 1)[0]!;
    return /^-\w*[inaA]/.test(operand) || isComputed(name) || (hasArrays && operand.includes("$"));
  });
}

/** Whether a built-in command takes arithmetic, or a variable's name that is computed. */
function commandEvaluates(command: BuiltInCall, hasArrays: boolean, mayGetOptionV: boolean): boolean {
  const { program, operands } = command;
  const [first = "", second = ""] = operands;
  const { kind, hasAttributes = false } = programNamed(program);
  if (kind === "takes names") return operands.some(isComputed);
  if (kind === "declaration") return declarationEvaluates(command, hasAttributes && hasArrays);
  switch (program) {
    case "let":
    case "compgen":
      return true;
    case "getopts":
      return isComputed(second);
    case "wait":
      return operands.some((operand) => /^-\w*p/.test(operand));
    case "printf":
      if (first.startsWith("-v")) return isComputed(first === "-v" ? second : first);
      return mayGetOptionV && isComputed(first);
    case "test":
    case "[":
      return mayGetOptionV || operands.includes("-v");
    default:
      return false;
  }
}

/** Whether bash would run a command if it evaluated one of these values, or several of them joined. */
export function couldRun(values: readonly string[]): boolean {
  if (values.some((value) => SUBSTITUTION.test(value) || ESCAPED_SUBSTITUTION.test(value))) return true;
  return values.some((value) => value.endsWith("$")) && values.some((value) => /^[({[]/.test(value));
}

/**
 * Whether a script evaluates anything that is not a constant. `values` matter in one way: a `-v` among them makes
 * `test` and `printf` take the name of a variable.
 */
export function evaluatesAnything(script: string, values: readonly string[]): boolean {
  const source = script.replace(COUNT, "0").replace(COMPARISON_OF_NUMBERS, " ");
  if (EVALUATING_SYNTAX.some((pattern) => pattern.test(source))) return true;
  if (source.includes("[[") && EVALUATING_TEST.test(source)) return true;
  const hasArrays = MAKES_ARRAY.test(source);
  const mayGetOptionV = values.some((value) => /(?:^|\s)-v/.test(value));
  return commandsIn(source).some((command) => commandEvaluates(command, hasArrays, mayGetOptionV));
}
