// Text from users' code that may have colours and links in it, and the layout of such text on a terminal.
import { escapeControls } from "../../base/text.ts";
import { fit, widthOf } from "./table.ts";

/** Matches a change of colour, or the start or end of a link. The one group makes `split` keep the matches. */
// deno-lint-ignore no-control-regex
const STYLE = /(\x1b\[[\d;:]*m|\x1b\]8;;[^\x00-\x1f\x7f-\x9f]*(?:\x07|\x1b\\))/;
const END_OF_COLOUR = "\x1b[0m";
const LINK = "\x1b]8;;";
const END_OF_ADDRESS = "\x1b\\";

/** The text without its colours and links. */
export function withoutStyles(text: string): string {
  return text.split(STYLE).filter((_, index) => index % 2 === 0).join("");
}

/** Keeps a text's colours and links, which then end with it, and shows every other control character as an escape. */
export function withOnlyStyles(text: string): string {
  const parts = text.split(STYLE).map((part, index) => index % 2 === 0 ? escapeControls(part) : part);
  if (parts.length > 1) parts.push(END_OF_COLOUR);
  if (parts.some((part) => part.startsWith(LINK))) parts.push(LINK + END_OF_ADDRESS);
  return parts.join("");
}

export function visibleWidth(text: string): number {
  return widthOf(withoutStyles(text));
}

/** Cuts a text to a width. As in Letta, a text that is cut loses its styles. */
export function clip(text: string, width: number): string {
  if (width <= 0) return "";
  return visibleWidth(text) <= width ? text : fit(withoutStyles(text), width);
}

/** Breaks a line into rows of at most `width` cells. An empty line is one row. */
export function breakIntoRows(line: string, width: number): string[] {
  const pieces = line.split(STYLE).flatMap((part, index) => index % 2 === 0 ? [...part] : [part]);
  const rows: string[] = [];
  let row = "";
  let used = 0;
  for (const piece of pieces) {
    const cells = visibleWidth(piece);
    if (used > 0 && used + cells > width) {
      rows.push(row);
      row = "";
      used = 0;
    }
    row += piece;
    used += cells;
  }
  return [...rows, row];
}

/** Puts two texts at the two ends of a row. If they would collide, the left one is cut. */
export function leftAndRight(left: string, right: string, width: number): string {
  const room = width - visibleWidth(right);
  if (room <= 0) return clip(right, width);
  const start = clip(left, room);
  return start + " ".repeat(room - visibleWidth(start)) + right;
}

/** Spreads texts evenly across a row. The first gaps take the cells that are left over. */
export function spread(parts: readonly string[], width: number): string {
  const [first = "", ...others] = parts.filter(Boolean);
  if (others.length === 1) return leftAndRight(first, others[0]!, width);
  const spare = Math.max(others.length, width - visibleWidth(parts.join("")));
  const padded = others.map((part, index) => " ".repeat(Math.ceil((spare - index) / others.length)) + part);
  return clip(first + padded.join(""), width);
}

export function hyperlink(label: string, address: string): string {
  if (!address) return label;
  return LINK + address + END_OF_ADDRESS + label + LINK + END_OF_ADDRESS;
}
