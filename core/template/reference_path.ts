import { matchAt, trimTrailing } from "../base/text.ts";
import { followsEastAsian, isEastAsianAt } from "./east_asian.ts";
import type { PlaceholderMatches } from "./syntax.ts";

/** At the end of a path, these characters belong to the sentence around it. */
export const TRAILING_PUNCTUATION = ".,;:!?";
const ENDS_PATH = /[\s`"'*<>|,;\\“”‘’«»…—。，、；：！？（）「」【】]/;
/** `#L10-20`, `#10-20` or `#10` at the end of a path. */
const HASH_RANGE = /#L?(\d{1,9})(?:-L?(\d{1,9}))?$/;
/** `:10:20` or `:10` at the end of a path. */
const COLON_RANGE = /:(\d{1,9})(?::(\d{1,9}))?$/;
const SYMBOL = /#[^#/]*$/;
/** An extension or a further folder, which shows that the path goes on after a placeholder. */
const MORE_OF_PATH = /[\w-]{0,255}[./]\w/y;
/** A backslash with a name after it. Before punctuation, a backslash is an escape. */
const BACKSLASH_AND_NAME = /\\(?:\.{0,2}[\w\u00c0-\u1fff\u3040-\ud7ff]|\.\.\\)/y;
const ENDS_IN_EXTENSION = /\w\.[a-z]{1,4}(?:#[L\d-]+)?$/;
/** Enough of a path's end to hold an extension and a range of lines. */
const END_LENGTH = 30;

/** Whether a backslash here follows a folder, as Windows writes paths. The one in `a.md\nNext` does not. */
function followsFolder(text: string, start: number, at: number): boolean {
  if (at === start || !matchAt(BACKSLASH_AND_NAME, text, at)) return false;
  const isEscape = "nrt_".includes(text[at + 1]!);
  return !isEscape || !ENDS_IN_EXTENSION.test(text.slice(Math.max(start, at - END_LENGTH), at));
}

/**
 * Where the path of an `@path` ends. It runs up to white space or to a closing bracket that it did not open, and
 * punctuation at its end is not a part of it. East Asian prose may follow with no space, and only the files on disk can
 * tell where that starts. Such prose is taken in, but only up to its next reference or placeholder.
 */
export function endOfPath(text: string, start: number, matches: PlaceholderMatches): number {
  let at = start;
  let openBrackets = 0;
  let mayBeProse = false;
  while (at < text.length) {
    const character = text[at]!;
    const placeholder = matches.get(at);
    const next = at + (placeholder?.raw.length ?? 1);
    if (character === "@" && followsEastAsian(text, at)) break;
    if (placeholder && mayBeProse && !matchAt(MORE_OF_PATH, text, next)) break;
    const isSeparator = character === "/" || (character === "\\" && followsFolder(text, start, at));
    if (isSeparator) mayBeProse = false;
    if (isEastAsianAt(text, next) && (placeholder || /\w/.test(character))) mayBeProse = true;
    if ("([{".includes(character)) openBrackets++;
    if (")]}".includes(character)) openBrackets--;
    if ((!isSeparator && ENDS_PATH.test(character)) || openBrackets < 0) break;
    at = next;
  }
  return start + trimTrailing(text.slice(start, at), TRAILING_PUNCTUATION).length;
}

/** Lines of a file, counted from one. Both ends are included. */
export interface LineRange {
  readonly from: number;
  readonly to: number;
}

/**
 * Splits a range of lines, such as `#L10-20` or `#10-20`, off the end of a path. In `@[path]` a range is written
 * `:10:20`, and a `#symbol` after it is dropped.
 */
export function splitRange(typed: string, inBrackets: boolean): { path: string; lines: LineRange | null } {
  const text = inBrackets ? typed.replace(SYMBOL, "") : typed;
  const range = (inBrackets ? COLON_RANGE : HASH_RANGE).exec(text);
  if (!range) return { path: text, lines: null };
  const [, from, to = from] = range;
  return { path: text.slice(0, range.index), lines: { from: Number(from), to: Number(to) } };
}

/** A path with its range of lines, if it has one, as in `a.ts#L10-20`. */
export function withRange(path: string, lines: LineRange | null | undefined): string {
  return lines ? `${path}#L${lines.from}-${lines.to}` : path;
}
