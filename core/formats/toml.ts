import { parse, stringify, TomlError } from "smol-toml";
import { messageOf } from "../base/failure.ts";
import { type SourceFile, startOfLine } from "../base/source.ts";
import type { Fields } from "./fields.ts";
import { BACKSLASH_ESCAPE, type StringLiteral } from "./string_literal.ts";
import { syntaxFailure } from "./syntax_failure.ts";

/** Any of TOML's four kinds of string. */
const STRING = /"""(?:[^\\]|\\[^])*?"{3,5}|'''[^]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/.source;
/** A key at the start of a line, a table's header, or a comment or string, whose text must not pass for either. */
const TOKEN = new RegExp(`^([ \\t]*)(["']?)([\\w-]+)\\2[ \\t]*=[ \\t]*|^[ \\t]*(\\[)|#.*|${STRING}`, "gm");

/** What a literal string cannot hold: its own delimiter, or a control character other than a line end or a tab. */
const NEEDS_ESCAPES = /'''|[^\P{Cc}\n\t]/u;

/** Where a top-level key and its value start. The library keeps no positions, so the file is scanned for them. */
function findKey(text: string, key: unknown): { keyOffset: number; valueOffset: number } {
  for (const match of text.matchAll(TOKEN)) {
    const [token, indent = "", , name, tableOpener] = match;
    if (tableOpener) break;
    if (name !== undefined && name === key) {
      return { keyOffset: match.index + indent.length, valueOffset: match.index + token.length };
    }
  }
  return { keyOffset: 0, valueOffset: 0 };
}

function literalAt(text: string, valueOffset: number): StringLiteral {
  const quote = /^(?:"""|'''|["'])?/.exec(text.slice(valueOffset, valueOffset + 3))![0];
  return { start: valueOffset + quote.length, escape: quote.startsWith('"') ? BACKSLASH_ESCAPE : undefined };
}

/** Reads a TOML file. Only its top-level keys can be located. */
export function readToml(file: SourceFile): Fields {
  try {
    return {
      file,
      values: parse(file.text),
      offsetOf: ([key]) => findKey(file.text, key).keyOffset,
      literalOf: ([key]) => literalAt(file.text, findKey(file.text, key).valueOffset),
    };
  } catch (error) {
    const { line, column } = error instanceof TomlError ? error : { line: 1, column: 1 };
    const offset = startOfLine(file.text, line) + column - 1;
    const reason = messageOf(error).split("\n")[0]!.replace("Invalid TOML document: ", "");
    throw syntaxFailure("TOML", reason, file, offset);
  }
}

/** The comments of a TOML text, each with its `#`. */
export function commentsIn(text: string): string[] {
  return Array.from(text.matchAll(TOKEN), ([token]) => token).filter((token) => token.startsWith("#"));
}

function printEntry(key: string, text: string): string {
  if (text.includes("\n") && !NEEDS_ESCAPES.test(text)) return `${key} = '''\n${text}\n'''\n`;
  return `${stringify({ [key]: text }).trim()}\n`;
}

/** Prints keys and their texts as TOML. A text of several lines is written without escapes where that is possible. */
export function printToml(values: Readonly<Record<string, string>>): string {
  return Object.entries(values).map(([key, text]) => printEntry(key, text)).join("");
}
