import { trimTrailing } from "../base/text.ts";
import type { PlaceholderMatches } from "./syntax.ts";

export const TRAILING_PUNCTUATION = ".,;:!?";
const ENDS_PATH = /[\s`"'*<>|,;\\“”‘’«»…—。，、；：！？（）「」【】]/;

/** Where the path of an `@path` ends: at white space or a bracket that it did not open, less trailing punctuation. */
export function endOfPath(text: string, start: number, marks: PlaceholderMatches): number {
  let [at, depth] = [start, 0];
  while (at < text.length && !ENDS_PATH.test(text[at]!)) {
    if ("([{".includes(text[at]!)) depth++;
    if (")]}".includes(text[at]!) && --depth < 0) break;
    at += marks.get(at)?.placeholder.raw.length ?? 1;
  }
  return start + trimTrailing(text.slice(start, at), TRAILING_PUNCTUATION).length;
}

export interface LineRange {
  readonly from: number;
  readonly to: number;
}

/** Takes `#L10-20` or `#10-20` off a path; in brackets, `:10:20` and `#symbol`. */
export function splitRange(typed: string, inBrackets: boolean): { path: string; lines: LineRange | null } {
  const text = inBrackets ? typed.replace(/#[^#/]*$/, "") : typed;
  const range = (inBrackets ? /:(\d{1,9})(?::(\d{1,9}))?$/ : /#L?(\d{1,9})(?:-L?(\d{1,9}))?$/).exec(text);
  if (!range) return { path: text, lines: null };
  return { path: text.slice(0, range.index), lines: { from: Number(range[1]), to: Number(range[2] ?? range[1]) } };
}

export function withRange(path: string, lines: LineRange | null | undefined): string {
  return lines ? `${path}#L${lines.from}-${lines.to}` : path;
}
