import { type Location, positionOf } from "../base/source.ts";
import { escapeControls } from "../base/text.ts";
import type { Paint } from "./style.ts";

/** The line of a location, with carets under it. A long line is cut to the part that matters. */
export function excerpt(at: Location, paint: Paint): string {
  const { length = 1 } = at;
  const { line, column, lineText } = positionOf(at);
  const start = column > 90 ? column - 41 : 0;
  const show = (from: number, to: number) => escapeControls(lineText.slice(from, to)).replaceAll("\t", "  ");
  const before = (start ? "…" : "") + show(start, column - 1);
  const after = show(column - 1, start + 110) + (lineText.length > start + 110 ? "…" : "");
  const gutter = (label: string) => paint("dim", `${label.padStart(String(line).length + 1)} |`);
  const carets = "^".repeat(Math.max(1, Math.min(length, after.length)));
  return `${gutter(String(line))} ${before}${after}\n${gutter("")} ${" ".repeat(before.length)}${paint("red", carets)}`;
}
