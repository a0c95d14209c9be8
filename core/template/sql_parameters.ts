// PostgreSQL and SQLite spell the parameters of a statement as hosts spell arguments: `WHERE id = $1`.
import type { Span } from "../base/located_text.ts";
import { matchAt } from "../base/text.ts";

/** What shows that code is SQL. People often quote a single clause, and prompts put plain words in capitals too. */
const CLAUSES = [
  /(?:SELECT|WHERE|HAVING|LIMIT|OFFSET|JOIN)\s/y,
  /(?:SET|AND|OR) [\w."]{1,200} (?:[=<>]|!=|I?LIKE|IN)|CALL [\w.]{1,200}\(/y,
  /select\s[^;]{0,200}?\bfrom\s/iy,
  /(?:insert into|delete from|merge into|order by|group by)\s/iy,
  /update\s+\S{1,200}\s+set\s/iy,
  /(?:where|having)\s+\S{1,200}?(?:\s?(?:[=<>]|!=|@[>@])|\s(?:not )?(?:i?like|in|is|between)\b)/iy,
  /values ?\(/iy,
];
const WORD = /\b[a-z]+/gi;
/** The quote that opens the string in which a program holds a statement. */
const OPENING_QUOTE = /(?<=(["'`])\s{0,80})/y;
/** A `$N` where SQL takes a value. One in quotes, or in the place of a table's name, can only be an argument. */
const PARAMETER =
  /\$\d(?<=(?:[=<>(,[+]|\s[*/~-]|\|\||@@|\b(?:select|where|and|or|not|i?like|in|between|limit|offset|when|then|else))\s{0,80}..)/gi;

function startsStatement(code: string, at: number): boolean {
  return CLAUSES.some((pattern) => matchAt(pattern, code, at));
}

/** A statement ends at a semicolon, at a blank line, or with the string that holds it. */
function endOfStatement(code: string, start: number): number {
  const quote = matchAt(OPENING_QUOTE, code, start)?.[1] ?? "";
  return matchAt(new RegExp(`[;${quote}]|\\n[ \\t]*\\n`, "g"), code, start)?.index ?? code.length;
}

/** The offsets of the `$N` that are parameters of SQL statements in a stretch of code. */
export function* sqlParameters({ at, raw: code }: Span): Generator<number> {
  if (!/\$\d/.test(code)) return;
  let end = 0;
  for (const { index: start } of code.matchAll(WORD)) {
    if (start < end || !startsStatement(code, start)) continue;
    end = endOfStatement(code, start);
    for (const { index } of code.slice(start, end).matchAll(PARAMETER)) yield at + start + index;
  }
}
