// In `@a.mdを読んで` no space says where the path ends, so each place where it might end is tried.
import { trimTrailing } from "../../base/text.ts";
import { isEastAsianAt } from "../../template/east_asian.ts";
import { TRAILING_PUNCTUATION } from "../../template/reference_path.ts";

/** A path is short and the prose after it may be long, so only the first places are tried. */
const MOST_ENDS = 64;
/** An extension, perhaps with a range of lines after it. */
const ENDS_IN_EXTENSION = /\.[a-z]\w{0,15}(?:#[L\d-]{1,24})?$/i;
const FOLDER_OR_EXTENSION = /\/|\.[a-z]/gi;

/**
 * The offsets at which East Asian prose may start in what was taken for a path, the first one first.
 *
 * @example
 * proseStarts("a.mdを見る"); // [4, 5, 6]
 * proseStarts("docs/設計.md"); // [], since a missing file must not be taken for its folder
 */
export function proseStarts(path: string): number[] {
  const lastOfPath = [...path.matchAll(FOLDER_OR_EXTENSION)].at(-1)?.index ?? 0;
  const starts: number[] = [];
  for (let at = 1; at < path.length && starts.length < MOST_ENDS; at++) {
    if (!isEastAsianAt(path, at)) continue;
    const before = trimTrailing(path.slice(0, at), `${TRAILING_PUNCTUATION}([`);
    if (at > lastOfPath || ENDS_IN_EXTENSION.test(before.slice(-50))) starts.push(before.length);
  }
  return starts;
}
