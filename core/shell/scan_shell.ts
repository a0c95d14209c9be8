import type { Span } from "../base/located_text.ts";
import { matchAt } from "../base/text.ts";
import type { PlaceholderSpan, QuotedPlaceholder, Quoting, ShellArgumentUse, ShellBlock } from "./block.ts";
import { programNamed } from "./programs.ts";
import {
  afterWord,
  expectsSource,
  isInTest,
  isShell,
  NO_COMMAND,
  type SimpleCommand,
  subscriptedArray,
  wantsOneWord,
} from "./simple_command.ts";
import { TestedCalls } from "./tested_calls.ts";
import { LONG_ARGUMENTS_VARIABLE, TESTED_VARIABLE } from "./variables.ts";

type FrameKind =
  | "commands"
  | "double"
  | "single"
  | "ansi"
  | "arithmetic"
  /** The inside of `${…}`. */
  | "parameter"
  /** The subscript of an associative array. */
  | "key"
  | "document"
  /** A here-document whose delimiter is quoted, so that nothing in it is expanded. */
  | "quoted document";

/** How far the scanner has come in one list of commands. */
interface CommandList {
  command: SimpleCommand;
  wordStart: number;
  /** Whether the word being read is a command's first, where reserved words count. */
  isFirstWord: boolean;
  /** How many `case` statements are open. Within one, a `)` ends a pattern. */
  openCases: number;
  /** Whether this is the `(…)` of an array's values, which holds words and no commands. */
  readonly isArray: boolean;
}

/** One level of the shell's nesting. */
interface Frame {
  readonly kind: FrameKind;
  /** The text that ends this level. */
  readonly closer: string;
  readonly start: number;
  /** The nearest list of commands, which holds the word that is being read. */
  readonly list: CommandList;
  /** Whether a value here is safe from splitting and globbing as it stands. */
  readonly isQuoted: boolean;
  /** Whether the shell evaluates a value here as arithmetic. */
  readonly isArithmetic: boolean;
}

interface HereDocument {
  readonly delimiter: string;
  readonly isQuoted: boolean;
  readonly command: SimpleCommand;
}

/** A change to the block's source: `length` characters at `start` give way to `replacement`. */
interface Edit<P> {
  readonly start: number;
  readonly length: number;
  readonly replacement: string | QuotedPlaceholder<P>;
}

const OWN_USE = /\$(?:[@*#]|\{#?(?:([1-9]\d*)|[@*]|ARGUMENTS\b))/y;
const HERE_DOCUMENT = /<<-?[ \t]*((?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s;&|<>()'"\\]){1,200})/y;
const COMPARISON = /^-(?:eq|ne|lt|le|gt|ge)$/;
const BEFORE_COMPARISON = /[^\s]{0,200}[ \t]+-(?:eq|ne|lt|le|gt|ge)\s/y;
/** The start of `${name`, and what follows if it is a subscript's `[` or an offset's `:`. */
const PARAMETER = /\$\{[#!]?(\w+|[@*])?(\[|:(?![-=?+]))?/y;
const FUNCTION_HEAD = /function[ \t]+([\w:.-]{1,200})(?:[ \t]*\(\))?|([\w:.-]{1,200})[ \t]*\(\)/y;
const DECLARES_ASSOCIATIVE = /\b(?:declare|typeset|local|readonly)(?:[ \t]+-\w{1,9}){0,3}?[ \t]+-\w{0,9}A([^\n;]*)/g;
/** The reserved words that a bracket may follow with no space, as in `for((`. After other text it is part of a word. */
const WORD_BEFORE_BRACKET = /^(?:|[!{]|\[\[|if|then|elif|else|while|until|for|do|time|coproc)$/;
/** Words are cut to this length, which is enough to tell what they are and keeps the time linear. */
const LONGEST_WORD = 200;

/** The names that the script declares with `declare -A`. Their subscripts are keys, not arithmetic. */
function associativeArrays(source: string): Set<string> {
  const declarations = Array.from(source.matchAll(DECLARES_ASSOCIATIVE), (match) => match[1]!);
  return new Set(declarations.flatMap((declaration) => declaration.match(/(?<=[ \t])\w+/g) ?? []));
}

/** A delimiter that needs no quotes, to stand for a quoted one. */
function unquotedDelimiter(delimiter: string): string {
  return /^[\w.-]+$/.test(delimiter) ? delimiter : "SLASH_END_OF_TEXT";
}

function isDocument({ kind }: Frame): boolean {
  return kind === "document" || kind === "quoted document";
}

/** Reads a block's source from left to right, with a stack of the quotes and brackets that are open. */
class ShellScanner<P extends PlaceholderSpan> {
  private readonly source: string;
  private readonly keyedArrays: ReadonlySet<string>;
  private readonly frames: Frame[] = [];
  private readonly edits: Edit<P>[] = [];
  private readonly argumentUses: ShellArgumentUse[] = [];
  private readonly calls = new TestedCalls();
  /** Here-documents in the order of their `<<`. Each body starts after the end of that line. */
  private readonly documents: HereDocument[] = [];
  private openedDocuments = 0;
  /** The inner shells whose programs have been made to load long arguments. */
  private readonly innerShells = new Set<SimpleCommand>();
  private at = 0;
  /** Whether a `((` that was taken for arithmetic turned out to open two subshells, as in `((cd a; make) | tail)`. */
  misreadBrackets = false;

  /** `loneBrackets` has the offset after each `(` that is known to close with one `)` and not two. A scan adds to it. */
  constructor(
    private readonly span: Span,
    private readonly matches: ReadonlyMap<number, P>,
    private readonly loneBrackets: Set<number>,
  ) {
    this.source = span.raw;
    this.keyedArrays = associativeArrays(span.raw);
  }

  scan(): Pick<ShellBlock<P>, "script" | "argumentUses"> {
    this.open("commands", "", 0);
    while (this.at < this.source.length) this.step();
    this.markSlashCalls();
    return { script: this.editedSource(), argumentUses: this.argumentUses };
  }

  private get frame(): Frame {
    return this.frames.at(-1)!;
  }

  private get command(): SimpleCommand {
    return this.frame.list.command;
  }

  /** The current word, as far as it has been read. */
  private get word(): string {
    const { wordStart } = this.frame.list;
    return this.source.slice(wordStart, Math.min(this.at, wordStart + LONGEST_WORD)).replaceAll("\\\n", "");
  }

  private match(pattern: RegExp, start = this.at): RegExpExecArray | null {
    return matchAt(pattern, this.source, start);
  }

  private isAt(text: string): boolean {
    return this.source.startsWith(text, this.at);
  }

  private placeholderAt(offset: number): P | undefined {
    return this.matches.get(this.span.at + offset);
  }

  private replace(length: number, replacement: string | QuotedPlaceholder<P>): void {
    this.edits.push({ start: this.at, length, replacement });
    this.at += length;
  }

  private insert(start: number, text: string): void {
    this.edits.push({ start, length: 0, replacement: text });
  }

  private editedSource(): (string | QuotedPlaceholder<P>)[] {
    const parts: (string | QuotedPlaceholder<P>)[] = [];
    let from = 0;
    for (const { start, length, replacement } of this.edits.sort((a, b) => a.start - b.start || a.length - b.length)) {
      parts.push(this.source.slice(from, start), replacement);
      from = start + length;
    }
    parts.push(this.source.slice(from));
    return parts.filter((part) => part !== "");
  }

  /** Tells each `slash` that the block calls whether its failure is handled. */
  private markSlashCalls(): void {
    for (const { offset, isTested } of this.calls.callsOf("slash")) {
      // Before a `|` or a `)` the word may be a pattern of a `case`.
      if (this.match(/slash[ \t]+[^\s|)]/y, offset)) this.insert(offset, `${TESTED_VARIABLE}=${isTested ? 1 : ""} `);
    }
  }

  private newList(command: SimpleCommand, isArray = false): CommandList {
    return { command, wordStart: this.at, isFirstWord: !isArray, openCases: 0, isArray };
  }

  /** Steps over an opener of `length` characters, into a new frame. */
  private open(kind: FrameKind, closer: string, length: number, ownList?: CommandList): void {
    const isArray = this.isAt("(") && this.source[this.at - 1] === "=";
    this.at += length;
    if (kind === "commands") {
      const list = this.newList(NO_COMMAND, isArray);
      this.frames.push({ kind, closer, start: this.at, list, isQuoted: false, isArithmetic: false });
      this.calls.openGroup();
      return;
    }
    const parent = this.frame;
    this.frames.push({
      kind,
      closer,
      start: this.at,
      list: ownList ?? parent.list,
      isQuoted: kind === "parameter" || kind === "key" ? parent.isQuoted : true,
      isArithmetic: kind === "arithmetic" || (kind !== "key" && parent.isArithmetic),
    });
  }

  private close(): void {
    const { kind, closer, start } = this.frame;
    if (closer === ")" && !this.isAt("))")) this.loneBrackets.add(start);
    if (kind === "commands") {
      this.endWord();
      this.calls.closeGroup();
    }
    this.frames.pop();
    this.at += closer.length;
  }

  private isAtCloser(): boolean {
    const { kind, closer, list } = this.frame;
    if (isDocument(this.frame) || !closer || !this.isAt(closer)) return false;
    const endsPattern = kind === "commands" && closer === ")" && list.openCases > 0 && this.word !== "esac";
    const endsGroupInTest = kind === "commands" && closer === ")" && isInTest(list.command) && this.word !== "]]";
    return !endsPattern && !endsGroupInTest;
  }

  /** Reads whatever starts at the current character. */
  private step(): void {
    const { kind } = this.frame;
    const placeholder = this.placeholderAt(this.at);
    if (isDocument(this.frame) && this.endHereDocument()) return;
    if (placeholder && !placeholder.isEscaped) this.readPlaceholder(placeholder);
    else if (this.isAtCloser()) this.close();
    else if (kind === "single" || kind === "quoted document") this.readLiteralCharacter();
    else if (this.isAt("\\")) this.at += 2;
    else if (kind === "ansi") this.at++;
    else if (this.isAt("$")) this.readDollar();
    else if (this.isAt("`")) this.open("commands", "`", 1);
    else if (kind === "arithmetic") this.readInArithmetic();
    else if (this.isAt('"') && kind !== "double" && kind !== "document") this.open("double", '"', 1);
    else if (this.isAt("'") && !this.frame.isQuoted) this.open("single", "'", 1);
    else if (kind === "commands") this.readInCommands();
    else this.readCharacter();
  }

  /** In arithmetic a variable needs no `$`, so the bare word `ARGUMENTS` uses the arguments. */
  private readCharacter(): void {
    if (this.frame.isArithmetic && this.match(/\bARGUMENTS\b/y)) this.noteOwnUse("ARGUMENTS", null);
    this.at++;
  }

  private readInArithmetic(): void {
    const array = this.match(/\b(\w{1,200})\[/y);
    if (array && this.keyedArrays.has(array[1]!)) this.open("key", "]", array[0].length);
    else if (this.isAt("(")) this.open("arithmetic", ")", 1);
    else if (this.isAt("'")) this.open("single", "'", 1);
    else if (this.isAt(")") && this.frame.closer === "))") this.leaveInnerSubshell();
    else this.readCharacter();
  }

  /** bash takes `((` for arithmetic only if `))` closes it. A lone `)` shows that the outer bracket holds commands. */
  private leaveInnerSubshell(): void {
    this.loneBrackets.add(this.frames.pop()!.start);
    this.misreadBrackets = true;
    this.open("commands", ")", 1);
  }

  private isAtArithmetic(opener: "((" | "$(("): boolean {
    return this.isAt(opener) && !this.loneBrackets.has(this.at + opener.length);
  }

  /** A quoted here-document is run as an unquoted one, so that a variable can stand in it. Its text is escaped. */
  private readLiteralCharacter(): void {
    const character = this.source[this.at]!;
    if (character === "$" && this.match(/\$\{#?ARGUMENTS\b/y)) this.noteInnerArguments("${ARGUMENTS");
    if (this.placeholderAt(this.at + 1)?.isEscaped) this.replace(1, "");
    else if (this.frame.kind === "quoted document" && /[\\$`]/.test(character)) this.replace(1, `\\${character}`);
    else this.at++;
  }

  private readDollar(): void {
    const ownUse = this.match(OWN_USE);
    if (ownUse) this.noteOwnUse(ownUse[0], ownUse[1] ? Number(ownUse[1]) - 1 : null);
    const parameter = this.match(PARAMETER);
    if (this.isAtArithmetic("$((")) this.open("arithmetic", "))", 3);
    else if (this.isAt("$(")) this.open("commands", ")", 2);
    else if (this.isAt("$[")) this.open("arithmetic", "]", 2);
    else if (this.isAt("$'") && !this.frame.isQuoted) this.open("ansi", "'", 2);
    else if (parameter) this.openParameter(parameter);
    else this.at += this.isAt("$$") && !this.placeholderAt(this.at + 1) ? 2 : 1;
  }

  /** The offset in `${name:offset}` is arithmetic, and so is the subscript in `${name[index]}` unless it is a key. */
  private openParameter([opener, name = "", next]: RegExpExecArray): void {
    this.open(next === ":" ? "arithmetic" : "parameter", "}", opener.length);
    if (next === "[") this.open(this.keyedArrays.has(name) ? "key" : "arithmetic", "]", 0);
  }

  private readInCommands(): void {
    const { list } = this.frame;
    const startsWord = this.at === list.wordStart;
    const hereDocument = this.isAt("<<") && this.match(HERE_DOCUMENT);
    const functionHead = startsWord && list.isFirstWord && this.match(FUNCTION_HEAD);
    if (hereDocument) this.readHereDocumentOpener(hereDocument);
    else if (functionHead) this.readFunctionHead(functionHead);
    else if (this.isAt("<<<")) this.readHereString();
    else if (this.isAt("#") && startsWord && !this.isInPattern()) this.readComment();
    else if (this.isAt("(")) this.readOpeningBracket();
    else if (this.match(/(?<=[<>])&|&>/y)) this.at++;
    else if (this.match(/[\s;&|)]/y)) this.readSeparator();
    else this.at++;
  }

  private readComment(): void {
    this.at += this.match(/[^\n]*/y)![0].length;
    this.frame.list.wordStart = this.at;
  }

  /** In `[[ $v =~ (#|a) ]]`, what follows a bracket or a bar starts no word. */
  private isInPattern(): boolean {
    return isInTest(this.command) && !/\s/.test(this.source[this.at - 1]!);
  }

  /** `((` is arithmetic only where a command starts. In `[[ … ]]` a bracket groups tests, or parts of a pattern. */
  private readOpeningBracket(): void {
    const startsWord = WORD_BEFORE_BRACKET.test(this.word);
    if (startsWord) {
      this.endWord();
      this.frame.list.wordStart = this.at;
    }
    if (isInTest(this.command)) this.readSeparator();
    else if (startsWord && this.isAtArithmetic("((")) this.open("arithmetic", "))", 2);
    else this.open("commands", ")", 1);
  }

  private readFunctionHead([head, afterKeyword, beforeBrackets]: RegExpExecArray): void {
    this.calls.defineFunction(afterKeyword ?? beforeBrackets!);
    this.at += head.length;
    this.frame.list.wordStart = this.at;
  }

  private readHereString(): void {
    const { list } = this.frame;
    list.command = afterWord(list.command, "<<<");
    this.at += "<<<".length;
    list.wordStart = this.at;
  }

  private endWord(): void {
    const { list } = this.frame;
    const { word } = this;
    if (!word) return;
    if (list.isFirstWord) list.isFirstWord = this.calls.readFirstWord(word, list.wordStart);
    const hadProgram = list.command.program !== "";
    list.command = afterWord(list.command, word);
    if (!hadProgram && list.command.program === "case") list.openCases++;
    if (!hadProgram && list.command.program === "esac") list.openCases--;
  }

  /** Reads white space, or an operator that ends a command. */
  private readSeparator(): void {
    const { list } = this.frame;
    const separator = this.match(/\|\||&&|\|&|[^]/y)![0];
    this.endWord();
    if (!/[ \t]/.test(separator) && !isInTest(list.command)) this.endCommand(separator);
    this.at += separator.length;
    list.wordStart = this.at;
    if (separator === "\n") this.openHereDocument();
  }

  private endCommand(operator: string): void {
    const { list } = this.frame;
    // A line that ends in `&&`, `||` or `|` goes on in the next.
    const continues = operator === "\n" && this.match(/(?<=(?:&&|\|)[ \t]{0,80})/y) !== null;
    if (operator === "||") this.calls.readOr();
    else if (/^[;&\n]$/.test(operator) && !continues) this.calls.endList();
    list.command = NO_COMMAND;
    list.isFirstWord = !list.isArray;
  }

  private readHereDocumentOpener([opener, written = ""]: RegExpExecArray): void {
    const delimiter = written.replace(/['"\\]/g, "");
    const isQuoted = delimiter !== written;
    this.documents.push({ delimiter, isQuoted, command: this.command });
    this.at += opener.length - written.length;
    this.replace(written.length, isQuoted ? unquotedDelimiter(delimiter) : written);
  }

  private openHereDocument(): void {
    const next = this.documents[this.openedDocuments];
    if (!next) return;
    this.openedDocuments++;
    this.open(next.isQuoted ? "quoted document" : "document", next.delimiter, 0, this.newList(next.command));
  }

  /** Closes the here-document if this line is its delimiter, and says whether it did. */
  private endHereDocument(): boolean {
    const { kind, closer } = this.frame;
    const line = this.source[this.at - 1] === "\n" && this.match(/(\t*([^\n]*))\n?/y);
    if (!line || line[2] !== closer) return false;
    const end = this.at + line[0].length;
    if (kind === "quoted document") this.replace(line[1]!.length, unquotedDelimiter(closer));
    this.frames.pop();
    this.at = end;
    this.frame.list.wordStart = end;
    this.openHereDocument();
    return true;
  }

  private readPlaceholder(placeholder: P): void {
    const { raw, digit } = placeholder;
    const inQuotedProgram = this.isInQuotedProgram();
    const isProgramsOwn = digit !== undefined && inQuotedProgram && programNamed(this.command.program).hasOwnDollars;
    // An inner shell finds `$ARGUMENTS` among its variables, which is safer than writing the value into its source.
    const isInherited = raw === "$ARGUMENTS" && inQuotedProgram && isShell(this.command);
    if (!isProgramsOwn && !isInherited) {
      this.replace(raw.length, { placeholder, quoting: this.quotingOf(raw.length), evaluator: this.evaluator() });
      return;
    }
    if (isInherited) this.noteInnerArguments(raw);
    this.replace(raw.length, this.frame.kind === "quoted document" ? `\\${raw}` : raw);
  }

  /** Notes a use of the variable `ARGUMENTS` in quoted text, which counts if that text is a shell's program. */
  private noteInnerArguments(raw: string): void {
    if (!this.isInQuotedProgram() || !isShell(this.command)) return;
    this.argumentUses.push({ at: this.span.at + this.at, raw, index: null, arithmetic: false, evaluator: null });
    this.loadLongArguments();
  }

  private loadLongArguments(): void {
    const { frame } = this;
    if (this.innerShells.has(this.command) || !programNamed(this.command.program).isPosix) return;
    this.innerShells.add(this.command);
    const loader = `eval "\${${LONG_ARGUMENTS_VARIABLE}-}"; `;
    // A program in a word may be quoted in several parts, so the loader is one more part, in front of them all.
    if (isDocument(frame)) this.insert(frame.start, loader.replace("$", "\\$"));
    else this.insert(frame.list.wordStart, `'${loader}'`);
  }

  private noteOwnUse(raw: string, index: number | null): void {
    // `$#` and `${#1}` are counts, which are numbers whatever the arguments are.
    const isValue = !raw.includes("#");
    this.argumentUses.push({
      at: this.span.at + this.at,
      raw,
      index,
      arithmetic: isValue && this.isArithmetic(raw.length),
      evaluator: isValue ? this.evaluator() : null,
    });
  }

  /** Whether this is quoted text, which the outer shell leaves alone, that a program gets as its source or input. */
  private isInQuotedProgram(): boolean {
    const { kind } = this.frame;
    if (kind === "quoted document") return true;
    return (kind === "single" || kind === "ansi") && expectsSource(this.command, this.word);
  }

  /** The program that takes the text here as code, if one does. */
  private evaluator(): string | null {
    const isCode = isDocument(this.frame) ? isShell(this.command) : expectsSource(this.command, this.word);
    return isCode ? this.command.program : null;
  }

  /** Whether the shell evaluates the next `length` characters as arithmetic. */
  private isArithmetic(length: number): boolean {
    if (this.frame.kind === "key") return false;
    const { program, previousWord, declaresIntegers } = this.command;
    if (this.frame.isArithmetic || program === "let" || declaresIntegers) return true;
    if (program === "[[") return COMPARISON.test(previousWord) || !!this.match(BEFORE_COMPARISON, this.at + length);
    const array = subscriptedArray(this.command, this.word);
    return array !== null && !this.keyedArrays.has(array);
  }

  private quotingOf(length: number): Quoting {
    const { kind, isQuoted } = this.frame;
    if (this.isArithmetic(length)) return "arithmetic";
    if (kind === "single" || kind === "ansi") return kind;
    if (isDocument(this.frame)) return "document";
    if (isQuoted) return "double";
    return kind === "key" || wantsOneWord(this.command, this.word) ? "word" : "words";
  }
}

/**
 * Reads a shell block far enough to know how each placeholder in it is quoted, so that a variable can take its place.
 * `whole` is the block with its delimiters, and `command` is the shell source between them.
 */
export function scanShell<P extends PlaceholderSpan>(
  whole: Span,
  command: Span,
  matches: ReadonlyMap<number, P>,
): ShellBlock<P> {
  const loneBrackets = new Set<number>();
  const scanner = new ShellScanner(command, matches, loneBrackets);
  const firstScan = scanner.scan();
  const scan = scanner.misreadBrackets ? new ShellScanner(command, matches, loneBrackets).scan() : firstScan;
  return { kind: "block", ...whole, command, ...scan };
}
