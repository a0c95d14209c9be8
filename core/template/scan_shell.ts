import {
  afterWord,
  evaluatesRest,
  expectsSource,
  hasOwnDollars,
  isShell,
  NO_COMMAND,
  type ShellCommand,
  wantsOneWord,
} from "./shell_command.ts";
import type { Mark, Marks } from "./syntax.ts";
import type { Block, Hole, OwnUse, Quoting, Span } from "./template.ts";

/** One level of the shell's nesting, and the text that ends it. */
interface Frame {
  readonly kind: "commands" | "double" | "single" | "ansi" | "arithmetic" | "parameter" | "document" | "literal";
  readonly closer: string;
  /** The nearest list of commands, which holds the word that is being read. */
  readonly list: { command: ShellCommand; wordStart: number; openCases: number };
  /** Whether a value here is safe from splitting and globbing as it stands. */
  readonly quoted: boolean;
  /** Whether the shell evaluates a value here. */
  readonly arithmetic: boolean;
}

interface HereDocument {
  readonly delimiter: string;
  readonly literal: boolean;
  readonly command: ShellCommand;
}

const OWN_USE = /\$(?:[@*#]|\{#?(?:([1-9]\d*)|[@*]|ARGUMENTS\b))/y;
const HERE_DOCUMENT = /<<-?[ \t]*((?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s;&|<>()'"\\]){1,200})/y;
const COMPARISON = /^-(?:eq|ne|lt|le|gt|ge)$/;
const BEFORE_COMPARISON = /[^\s]{0,200}[ \t]+-(?:eq|ne|lt|le|gt|ge)\s/y;
/** `${name:offset}` and `${name[index]}` evaluate arithmetic. */
const PARAMETER = /\$\{[#!]?(?:\w+|[@*])?(\[|:(?![-=?+]))?/y;

function unquotedDelimiter(delimiter: string): string {
  return /^[\w.-]+$/.test(delimiter) ? delimiter : "SLASH_END_OF_TEXT";
}

/**
 * Reads a shell command far enough to know how each placeholder in it is quoted. Values never enter the source, so
 * one can run only where the command itself evaluates a variable, as arithmetic does. Such places are marked.
 */
export function scanShell(whole: Span, command: Span, marks: Marks): Block {
  const source = command.raw;
  const script: (string | Hole)[] = [];
  const ownUses: OwnUse[] = [];
  const frames: Frame[] = [];
  const documents: HereDocument[] = [];
  let [at, from, openedDocuments] = [0, 0, 0];

  const top = (): Frame => frames.at(-1)!;
  const match = (pattern: RegExp, start = at): RegExpExecArray | null => {
    pattern.lastIndex = start;
    return pattern.exec(source);
  };
  const replace = (length: number, part: string | Hole): void => {
    script.push(source.slice(from, at), part);
    from = at += length;
  };
  const open = (kind: Frame["kind"], closer: string, length: number, list?: Frame["list"]): void => {
    at += length;
    list ??= kind === "commands" ? { command: NO_COMMAND, wordStart: at, openCases: 0 } : top().list;
    const arithmetic = kind === "arithmetic" || (kind !== "commands" && top().arithmetic);
    frames.push({ kind, closer, list, arithmetic, quoted: kind === "parameter" ? top().quoted : kind !== "commands" });
  };
  const word = (): string =>
    source.slice(top().list.wordStart, Math.min(at, top().list.wordStart + 200)).replaceAll("\\\n", "");

  const isArithmetic = (length: number): boolean => {
    const { program, previous } = top().list.command;
    const compared = program === "[[" && (COMPARISON.test(previous) || match(BEFORE_COMPARISON, at + length) !== null);
    return top().arithmetic || compared || evaluatesRest(top().list.command, word());
  };

  const quotingOf = (length: number): Quoting => {
    const { kind, quoted, list } = top();
    if (isArithmetic(length)) return "arithmetic";
    if (kind === "single" || kind === "ansi") return kind;
    if (kind === "document" || kind === "literal") return "document";
    return quoted ? "double" : wantsOneWord(list.command, word()) ? "word" : "words";
  };

  /** Whether a placeholder's spelling belongs to the quoted program that it stands in. */
  const isForeign = ({ placeholder }: Mark): boolean => {
    const { kind, list: { command } } = top();
    const inProgram = kind === "literal" || ((kind === "single" || kind === "ansi") && expectsSource(command, word()));
    if (!inProgram || !hasOwnDollars(command)) return false;
    // A shell finds $ARGUMENTS among its variables, which is safer than writing the value into its source.
    return placeholder.digit !== undefined || (isShell(command) && placeholder.raw === "$ARGUMENTS");
  };

  const evaluator = (): string | null => {
    const { kind, list: { command } } = top();
    return (kind === "document" || kind === "literal" ? isShell(command) : expectsSource(command, word()))
      ? command.program
      : null;
  };

  const readMark = (mark: Mark): void => {
    const { placeholder } = mark;
    const { raw, digit } = placeholder;
    if (!isForeign(mark)) {
      return replace(raw.length, { placeholder, quoting: quotingOf(raw.length), evaluator: evaluator() });
    }
    if (digit === undefined) {
      ownUses.push({ at: command.at + at, raw, index: null, arithmetic: false, evaluator: null });
    }
    if (top().kind === "literal") replace(0, "\\");
    at += raw.length;
  };

  const noteOwnUse = (raw: string, index: number | null): void => {
    const isValue = !raw.includes("#");
    ownUses.push({
      at: command.at + at,
      raw,
      index,
      arithmetic: isValue && isArithmetic(raw.length),
      evaluator: isValue ? evaluator() : null,
    });
  };

  const readDollar = (): void => {
    const own = match(OWN_USE);
    if (own) noteOwnUse(own[0], own[1] ? Number(own[1]) - 1 : null);
    const parameter = match(PARAMETER);
    if (source.startsWith("$((", at)) open("arithmetic", "))", 3);
    else if (source.startsWith("$(", at)) open("commands", ")", 2);
    else if (source.startsWith("$[", at)) open("arithmetic", "]", 2);
    else if (source.startsWith("$'", at) && !top().quoted) open("ansi", "'", 2);
    else if (parameter) open(parameter[1] ? "arithmetic" : "parameter", "}", parameter[0].length);
    else at += source[at + 1] === "$" && !marks.has(command.at + at + 1) ? 2 : 1;
  };

  /** A quoted here-document is run as an unquoted one, its text escaped, so that a variable can stand in it. */
  const readHereDocumentOpener = ([opener, written]: RegExpExecArray): void => {
    const delimiter = written!.replace(/['"\\]/g, "");
    const literal = delimiter !== written;
    documents.push({ delimiter, literal, command: top().list.command });
    at += opener.length - written!.length;
    replace(written!.length, literal ? unquotedDelimiter(delimiter) : written!);
  };

  const openHereDocument = (): void => {
    const next = documents[openedDocuments];
    if (!next) return;
    openedDocuments++;
    const list = { command: next.command, wordStart: at, openCases: 0 };
    open(next.literal ? "literal" : "document", next.delimiter, 0, list);
  };

  const readInCommands = (character: string, { list }: Frame): void => {
    const hereDocument = character === "<" && match(HERE_DOCUMENT);
    if (hereDocument) return readHereDocumentOpener(hereDocument);
    if (source.startsWith("<<<", at)) {
      list.command = afterWord(list.command, "<<<");
      list.wordStart = at += 3;
    } else if (character === "#" && at === list.wordStart) at += match(/[^\n]*/y)![0].length;
    else if (source.startsWith("((", at)) open("arithmetic", "))", 2);
    else if (character === "(") open("commands", ")", 1);
    else if (character === "&" && (/[<>]/.test(source[at - 1] ?? "") || source[at + 1] === ">")) at++;
    else if (/[\s;&|)]/.test(character)) {
      const { program } = list.command;
      if (at > list.wordStart) list.command = afterWord(list.command, word());
      if (!program) list.openCases += Number(list.command.program === "case") - Number(list.command.program === "esac");
      const inTest = list.command.program === "[[" && list.command.previous !== "]]";
      if (!/[ \t]/.test(character) && !inTest) list.command = NO_COMMAND;
      list.wordStart = ++at;
      if (character === "\n") openHereDocument();
    } else at++;
  };

  const endsHereDocument = ({ closer }: Frame): boolean => {
    const line = source[at - 1] === "\n" && match(/\t*([^\n]*)\n?/y);
    if (!line || line[1] !== closer) return false;
    const end = at + line[0].length;
    if (frames.pop()!.kind === "literal") replace(line[0].replace(/\n$/, "").length, unquotedDelimiter(closer));
    top().list.wordStart = at = end;
    openHereDocument();
    return true;
  };

  const step = (): void => {
    const [frame, character] = [top(), source[at]!];
    const { kind, closer } = frame;
    const isDocument = kind === "document" || kind === "literal";
    if (isDocument && endsHereDocument(frame)) return;
    const mark = marks.get(command.at + at);
    if (mark && !mark.escaped) return readMark(mark);
    const endsPattern = kind === "commands" && character === ")" && frame.list.openCases > 0 && word() !== "esac";
    if (!isDocument && !endsPattern && closer && source.startsWith(closer, at)) {
      frames.pop();
      at += closer.length;
    } else if (kind === "single" || kind === "literal") {
      const next = marks.get(command.at + at + 1);
      if (next?.escaped) replace(1, "");
      else if (kind === "literal" && /[\\$`]/.test(character)) replace(1, `\\${character}`);
      else at++;
    } else if (character === "\\") at += 2;
    else if (kind === "ansi") at++;
    else if (character === "$") readDollar();
    else if (character === "`") open("commands", "`", 1);
    else if (frame.arithmetic && match(/\bARGUMENTS\b/y)) noteOwnUse("ARGUMENTS", null), at++;
    else if (kind === "arithmetic" && character === "(") open("arithmetic", ")", 1);
    else if (character === '"' && (kind === "commands" || kind === "parameter")) open("double", '"', 1);
    else if (character === "'" && !frame.quoted) open("single", "'", 1);
    else if (kind === "commands") readInCommands(character, frame);
    else at++;
  };

  open("commands", "", 0);
  while (at < source.length) step();
  script.push(source.slice(from));
  return { kind: "block", ...whole, command, script: script.filter((part) => part !== ""), ownUses };
}
