import measure from "fast-string-truncated-width";
import { oneLine } from "../../base/text.ts";
import type { Colour, Paint } from "./style.ts";

export interface Column {
  readonly colour?: Colour;
  /** The least width that the column may be narrowed to. A column without one is not narrowed for the others. */
  readonly minWidth?: number;
}

/** The spaces between two columns. */
const GAP = 2;
/** A longer text fits no terminal, so it is cut before it is measured. */
const LONGEST_CELL = 1000;
/** Each of these characters takes one cell. The library is slow to find that out for every cell of a long list. */
const PRINTABLE_ASCII = /^[ -~]*$/;

/** How many cells of a terminal a text takes up. */
export function widthOf(text: string): number {
  return PRINTABLE_ASCII.test(text) ? text.length : measure(text).width;
}

/** The text, cut with an ellipsis if it would take up more than `width` cells of a terminal. */
export function fit(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  if (PRINTABLE_ASCII.test(text)) return `${text.slice(0, Math.max(0, width - 1))}…`;
  // The library cuts too late after a character such as a dash, so what it keeps is measured again.
  const { index } = measure(text, { limit: width });
  const kept = [...text.slice(0, index)];
  while (kept.length && widthOf(kept.join("")) >= width) kept.pop();
  return `${kept.join("")}…`;
}

/** A column whose width is zero is left out, and so needs no gap. */
function totalWidth(widths: readonly number[]): number {
  const shown = widths.filter((width) => width !== 0);
  return shown.reduce((sum, width) => sum + width, 0) + GAP * (shown.length - 1);
}

/** Narrows the column that has the most to spare until the table fits. If none has any, the last is left out. */
function fitWidths(natural: readonly number[], columns: readonly Column[], room: number): number[] {
  const widths = natural.map((width) => Math.min(width, room));
  while (totalWidth(widths) > room) {
    const spare = widths.map((width, index) => width - (columns[index]!.minWidth ?? Infinity));
    const mostSpare = Math.max(...spare);
    if (mostSpare <= 0) {
      const lastShown = natural.findLastIndex((width) => width > 0);
      return fitWidths(natural.with(lastShown, 0), columns, room);
    }
    widths[spare.indexOf(mostSpare)]!--;
  }
  return widths;
}

function layOutCell(cell: string, width: number, { colour }: Column, paint: Paint): string {
  const text = fit(cell, width);
  const padding = " ".repeat(Math.max(0, width - widthOf(text)));
  return (colour ? paint(colour, text) : text) + padding;
}

/** Lays rows out in columns that together are no wider than `room`. */
export function table(
  rows: readonly (readonly string[])[],
  columns: readonly Column[],
  room: number,
  paint: Paint,
): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell, LONGEST_CELL)));
  const natural = columns.map((_, index) => cells.reduce((most, row) => Math.max(most, widthOf(row[index]!)), 0));
  const widths = fitWidths(natural, columns, room);
  const lines = cells.map((row) => {
    const shown = row.flatMap((cell, index) => {
      const width = widths[index];
      return width ? [layOutCell(cell, width, columns[index]!, paint)] : [];
    });
    return shown.join(" ".repeat(GAP)).trimEnd();
  });
  return lines.join("\n");
}
