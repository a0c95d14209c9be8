import type Handlebars from "handlebars";
// The package's main module needs `require.extensions`, which a bundle lacks.
import untyped from "handlebars/dist/cjs/handlebars.js";
import type { Token } from "./limits.ts";

/** The library exports its lexer, but its types leave that out. */
interface Lexer {
  yy: object;
  /** The whole text. */
  source: string;
  /** What is left of the text. */
  _input: string;
  readonly match: string;
  readonly yylloc: { readonly first_line: number; readonly first_column: number; last_column: number };
  readonly EOF: number;
  setInput(text: string): void;
  unput(text: string): void;
  /** Gives the next token's number, or `EOF`. White space in a tag has no number. */
  next(): number | undefined;
}

/** The Handlebars library, with the parts of its parser that the limits need. */
export const library = untyped as unknown as typeof Handlebars & {
  readonly Parser: { lexer: Lexer; readonly terminals_: Readonly<Record<number, string>> };
};

// The lexer steps back at each `{{!--`. The library's own way to do so copies the rest of the text and keeps the copy,
// which takes gigabytes for a long template with many comments.
const original = library.Parser.lexer;
library.Parser.lexer = Object.assign(Object.create(original), {
  setInput(this: Lexer, text: string) {
    this.source = text;
    original.setInput.call(this, text);
  },
  unput(this: Lexer, text: string) {
    this._input = this.source.slice(-(this._input.length + text.length));
    this.yylloc.last_column = this.yylloc.first_column;
  },
});

/** The tokens as the parser will see them, so that no comment, string or escape can hide anything from a limit. */
export function* tokensOf(text: string): Generator<Token> {
  const lexer: Lexer = Object.create(library.Parser.lexer);
  lexer.yy = {};
  lexer.setInput(text);
  for (let number = lexer.next(); number !== lexer.EOF; number = lexer.next()) {
    const kind = number === undefined ? "SPACE" : library.Parser.terminals_[number] ?? "";
    const isSteppedBackOver = kind === "SPACE" && lexer.match.startsWith("{{");
    if (!isSteppedBackOver) yield { kind, text: lexer.match, line: lexer.yylloc.first_line };
  }
}
