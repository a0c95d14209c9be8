import measure from "fast-string-truncated-width";
import { oneLine } from "../base/text.ts";
import type { Colour, Paint } from "./style.ts";

export interface Column {
  readonly colour?: Colour;
  /** How narrow it may be made before it is left out. Without this it keeps its width while it can. */
  readonly least?: number;
}

const GAP = 2;

export function widthOf(text: string): number {
  return measure(text).width;
}

/** `text`, cut with an ellipsis to fit `width` cells of a terminal. */
export function fit(text: string, width: number): string {
  const { index, truncated } = measure(text, { limit: width, ellipsis: "…" });
  return truncated ? `${text.slice(0, index)}…` : text;
}

/** Narrows the widest column that can give way until the table fits; then leaves columns out, from the right. */
function fitWidths(natural: readonly number[], columns: readonly Column[], room: number): number[] {
  const widths = natural.map((width) => Math.min(width, room));
  const total = () => widths.reduce((sum, width) => sum + (width && width + GAP), -GAP);
  const slack = (index: number) => widths[index]! - (columns[index]!.least ?? Infinity);
  while (total() > room) {
    const loosest = [...widths.keys()].reduce((best, index) => slack(index) > slack(best) ? index : best);
    if (slack(loosest) > 0) widths[loosest]!--;
    else return fitWidths(natural.with(natural.findLastIndex(Boolean), 0), columns, room);
  }
  return widths;
}

/** Lays rows out in columns no wider, together, than `room`. */
export function table(
  rows: readonly (readonly string[])[],
  columns: readonly Column[],
  room: number,
  paint: Paint,
): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell, 1000)));
  const natural = columns.map((_, index) => cells.reduce((most, row) => Math.max(most, widthOf(row[index]!)), 0));
  const widths = fitWidths(natural, columns, room);
  const layOut = (cell: string, index: number): string[] => {
    const [width, { colour }] = [widths[index]!, columns[index]!];
    const text = fit(cell, width);
    return width ? [(colour ? paint(colour, text) : text) + " ".repeat(Math.max(0, width - widthOf(text)))] : [];
  };
  return cells.map((row) => row.flatMap(layOut).join(" ".repeat(GAP)).trimEnd()).join("\n");
}
