import { type Location, positionOf } from "../../base/source.ts";
import { escapeControls } from "../../base/text.ts";
import type { Paint } from "./style.ts";

/** How many characters of a line are shown at most. */
const MOST_SHOWN = 110;
/** For a location past this column, the line is shown from `LEAD_IN` characters before it. */
const FAR_COLUMN = 90;
const LEAD_IN = 40;

/** Tabs become spaces, so that the carets line up. */
function printable(text: string): string {
  return escapeControls(text).replaceAll("\t", "  ");
}

/** The line of a location, with carets under it. A long line is cut to the part that matters. */
export function excerpt(at: Location, paint: Paint): string {
  const { line, column, lineText } = positionOf(at);
  const index = column - 1;
  const start = column > FAR_COLUMN ? index - LEAD_IN : 0;
  const end = start + MOST_SHOWN;
  const before = (start > 0 ? "…" : "") + printable(lineText.slice(start, index));
  const after = printable(lineText.slice(index, end)) + (lineText.length > end ? "…" : "");

  const lineNumber = String(line);
  const gutter = (label: string) => paint("dim", `${label.padStart(lineNumber.length + 1)} |`);
  const carets = "^".repeat(Math.max(1, Math.min(at.length ?? 1, after.length)));
  return `${gutter(lineNumber)} ${before}${after}\n${gutter("")} ${" ".repeat(before.length)}${paint("red", carets)}`;
}
