import { parse, stringify, TomlError } from "smol-toml";
import { Failure, messageOf } from "../base/failure.ts";
import type { SourceFile } from "../base/source.ts";
import type { Fields } from "./fields.ts";
import { BACKSLASH_ESCAPE, type StringLiteral } from "./string_literal.ts";

const STRING = /"""(?:[^\\]|\\[^])*?"{3,5}|'''[^]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/.source;
/** A key at the start of a line, a table's header, or a comment or string, whose text must not pass for either. */
const TOKEN = new RegExp(`^([ \\t]*)(["']?)([\\w-]+)\\2[ \\t]*=[ \\t]*|^[ \\t]*(\\[)|#.*|${STRING}`, "gm");

/** Where a top-level key and its value start. The library keeps no positions, so the file is scanned for them. */
function findKey(text: string, key: unknown): { keyOffset: number; valueOffset: number } {
  for (const { 0: token, 1: indent = "", 3: name, 4: table, index } of text.matchAll(TOKEN)) {
    if (table) break;
    if (name !== undefined && name === key) {
      return { keyOffset: index + indent.length, valueOffset: index + token.length };
    }
  }
  return { keyOffset: 0, valueOffset: 0 };
}

function literalAt(text: string, valueOffset: number): StringLiteral {
  const quote = /^(?:"""|'''|["'])?/.exec(text.slice(valueOffset, valueOffset + 3))![0];
  return { start: valueOffset + quote.length, escape: quote.startsWith('"') ? BACKSLASH_ESCAPE : undefined };
}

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
    const offset = file.text.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
    const reason = messageOf(error).split("\n")[0]!.replace("Invalid TOML document: ", "");
    throw new Failure(`invalid TOML: ${reason}`, { file, offset });
  }
}

/** Text of several lines is written as it reads, where a literal string can hold it. */
export function printToml(values: Readonly<Record<string, string>>): string {
  const readsAsIs = (text: string) => text.includes("\n") && !/'''|[^\P{Cc}\n\t]/u.test(text);
  return Object.entries(values)
    .map(([key, text]) => readsAsIs(text) ? `${key} = '''\n${text}\n'''\n` : `${stringify({ [key]: text }).trim()}\n`)
    .join("");
}
