// Tells where fenced code in Markdown starts and ends.
import { matchAt } from "../base/text.ts";

/** A line that opens or closes fenced code. It may be indented, quoted, or the first thing in a list item. */
const FENCE_LINE = /[ \t>]*(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?![^\n`]*`)|~{3,})([^\n]*)/y;
/** A fence that is indented this much further than the opening one is a part of the code. */
const CODE_INDENT = 4;
const QUOTED_LINE = /[ \t]*>/y;

/** A line that opens or closes fenced code. */
export interface FenceLine {
  /** The indentation, `>` signs and list bullet before the delimiter. */
  readonly prefix: string;
  /** The run of backticks or tildes. */
  readonly delimiter: string;
  readonly delimiterStart: number;
  /** What follows the delimiter, such as a language's name, trimmed. */
  readonly info: string;
  readonly end: number;
}

export function fenceLineAt(text: string, lineStart: number): FenceLine | null {
  const match = matchAt(FENCE_LINE, text, lineStart);
  if (!match) return null;
  const [line, delimiter = "", info = ""] = match;
  const end = lineStart + line.length;
  const delimiterStart = end - info.length - delimiter.length;
  return { prefix: text.slice(lineStart, delimiterStart), delimiter, delimiterStart, info: info.trim(), end };
}

function isInQuotation({ prefix }: FenceLine): boolean {
  return prefix.includes(">");
}

export function closesFence(opener: FenceLine, line: FenceLine): boolean {
  if (line.info || !line.delimiter.startsWith(opener.delimiter)) return false;
  return line.prefix.length < opener.prefix.length + CODE_INDENT && isInQuotation(line) === isInQuotation(opener);
}

/** Fenced code in a quotation ends at the first line that is not quoted, even if nothing closes it. */
export function endsWithQuotation(opener: FenceLine, text: string, lineStart: number): boolean {
  return isInQuotation(opener) && !matchAt(QUOTED_LINE, text, lineStart);
}
