// The marks that keep a host from taking a copy's plain text for its own syntax, and the losses that they stand for.
import { lastAtMost } from "../../base/source.ts";
import { type Splice, splice } from "../../base/splice.ts";
import { oneLine } from "../../base/text.ts";
import type { Host } from "../../model/host.ts";

/** Plain text that the host would read as syntax, and its offset in the printed text. */
export interface Escape {
  readonly at: number;
  readonly raw: string;
}

/** How much of a text a message quotes. */
const LONGEST_QUOTE = 40;

function insert(at: number, replacement: string): Splice {
  return { start: at, end: at, replacement };
}

/** What keeps the syntax at an offset as text: a backslash, or else spaces, as in `$ 1` and `{{ args }}`. */
function escapeAt(text: string, at: number, { writer }: Host): Splice[] {
  if (writer.ignoresBackslash) {
    if (text[at] === "$") return [insert(at + 1, " ")];
    if (text.startsWith("{{", at)) return [insert(at + 2, " "), insert(text.indexOf("}}", at), " ")];
  }
  return [insert(at, "\\")];
}

/** The loss that an escape with spaces stands for. The first is enough to explain. */
export function describeSpaces(text: string, escapes: readonly Escape[], host: Host): string[] {
  const first = escapes.find(({ at }) => escapeAt(text, at, host)[0]!.replacement === " ");
  if (!first) return [];
  return [
    `${host.title} takes ${oneLine(first.raw, LONGEST_QUOTE)} here for an argument, and has no exact way to write it`,
  ];
}

/**
 * Escapes the syntax at each of the `escapes`, and puts a break after each of the `breaks`, as in `! {`. `offsetBefore`
 * is the way back from an offset in the result.
 */
export function withMarks(text: string, escapes: readonly Escape[], breaks: ReadonlySet<number>, host: Host) {
  const marks = [
    // A fence with a space before its `!` is still a block.
    ...Array.from(breaks, (at) => insert(at + 1, text[at] === "`" ? "\\" : " ")),
    ...escapes.flatMap(({ at }) => escapeAt(text, at, host)),
  ].sort((a, b) => a.start - b.start);
  const afterMarks = [0, ...marks.map(({ start }, index) => start + index + 1)];
  return { marked: splice(text, marks), offsetBefore: (at: number) => at - lastAtMost(afterMarks, at) };
}

/** The loss that breaks stand for. The first is enough to explain. */
export function describeBreaks(text: string, [first]: ReadonlySet<number>, title: string): string[] {
  if (first === undefined) return [];
  const [line] = text.slice(first).split("\n", 1);
  return [`${title} would ${line![0] === "@" ? "read" : "run"} the text ${oneLine(line!, LONGEST_QUOTE)}`];
}
