import { counted } from "../../base/text.ts";
import type { Paint } from "./style.ts";
import { widthOf } from "./table.ts";

/** The rows left for the call above the output, and for the shell's prompt below it, which may have two lines. */
const SHELL_ROWS = 3;
const TAB = " ".repeat(8);

interface Screen {
  readonly columns: number;
  readonly rows: number;
}

/** How many rows some lines take, once the terminal has wrapped them. Colours take no room. */
function rowsOf(text: string, { columns }: Screen): number {
  const widths = text.split("\n").map((line) => widthOf(line.replaceAll("\t", TAB)));
  return widths.reduce((sum, width) => sum + Math.max(1, Math.ceil(width / columns)), 0);
}

function describeCut(count: number): string {
  return `… ${counted(count, "more line")}; to see all, add \`| less\` to the call`;
}

/** As many lines of a text as leave what is printed `above` it on the screen, and then a line that says what is cut. */
export function cutToScreen(text: string, above: string, screen: Screen, paint: Paint): string {
  const lines = text.split("\n");
  const room = screen.rows - SHELL_ROWS - rowsOf(above, screen);
  if (lines.length <= room && rowsOf(text, screen) <= room) return text;

  let rowsLeft = room - rowsOf(describeCut(lines.length), screen);
  const keptCount = lines.findIndex((line) => (rowsLeft -= rowsOf(line, screen)) < 0);
  return [...lines.slice(0, keptCount), paint("dim", describeCut(lines.length - keptCount))].join("\n");
}
