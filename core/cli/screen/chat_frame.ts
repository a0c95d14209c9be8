// The rows at the end of the chat's screen that can still change.
import { breakIntoRows, clip, visibleWidth, withOnlyStyles, withoutStyles } from "../print/styled_text.ts";
import type { PanelLines } from "./panel_layout.ts";

export interface ScreenSize {
  readonly columns: number;
  readonly rows: number;
}

interface FrameContent {
  /** The transcript's last line, until a newline ends that line. */
  readonly unfinishedLine: string;
  /** The spinner's line, and the lines that wait their turn. */
  readonly notices: readonly string[];
  readonly panels: PanelLines;
  readonly hasColour: boolean;
  /** The prompt, and what has been typed up to the cursor. */
  readonly beforeCursor: string;
  readonly afterCursor: string;
}

/** Rows that all fit on the screen, none of which wraps, and the cursor's place in them. */
export interface ChatFrame {
  readonly rows: readonly string[];
  readonly cursorRow: number;
  readonly cursorColumn: number;
}

/** A tab's width depends on its column, and a carriage return would move the cursor. */
function withPlainSpacing(line: string): string {
  return line.replaceAll("\t", "    ").replaceAll("\r", "");
}

function lastRows(rows: readonly string[], count: number): string[] {
  return rows.slice(Math.max(0, rows.length - count));
}

/** The input's rows. Of an input that is taller than the screen, only those near the cursor are kept. */
function layOutInput({ beforeCursor, afterCursor }: FrameContent, { columns, rows: height }: ScreenSize): ChatFrame {
  const screenful = columns * height;
  const before = withPlainSpacing(beforeCursor.slice(-screenful));
  const after = withPlainSpacing(afterCursor.slice(0, screenful));
  // The cursor stands on the next character, or on a cell of its own at the end.
  const [underCursor = " "] = after;
  const upToCursor = breakIntoRows(before + underCursor, columns);
  const rows = breakIntoRows(before + (after || underCursor), columns);
  const firstRow = Math.max(0, upToCursor.length - height);
  return {
    rows: rows.slice(firstRow, firstRow + height),
    cursorRow: upToCursor.length - 1 - firstRow,
    cursorColumn: visibleWidth(upToCursor.at(-1)!.slice(0, -underCursor.length)),
  };
}

/**
 * Lays out a frame. A row that scrolled off the screen could never be erased, so on a screen that is too low the
 * panels give way first, and the input last.
 */
export function layOutFrame(content: FrameContent, size: ScreenSize): ChatFrame {
  function asRow(line: string): string {
    const safe = withOnlyStyles(withPlainSpacing(line));
    return clip(content.hasColour ? safe : withoutStyles(safe), size.columns - 1);
  }

  const input = layOutInput(content, size);
  const unfinished = content.unfinishedLine
    ? breakIntoRows(withPlainSpacing(content.unfinishedLine), size.columns)
    : [];
  const top = lastRows([...unfinished, ...content.notices.map(asRow)], size.rows - input.rows.length);
  const room = size.rows - input.rows.length - top.length;
  const above = content.panels.above.slice(0, room).map(asRow);
  const below = content.panels.below.slice(0, room - above.length).map(asRow);
  return {
    rows: [...top, ...above, ...input.rows, ...below],
    cursorRow: top.length + above.length + input.cursorRow,
    cursorColumn: input.cursorColumn,
  };
}

/** How many rows of a drawn frame lie above the cursor, once the terminal has wrapped the rows to this width. */
export function rowsAboveCursor({ rows, cursorRow, cursorColumn }: ChatFrame, columns: number): number {
  let count = Math.floor(cursorColumn / columns);
  for (const row of rows.slice(0, cursorRow)) {
    count += visibleWidth(row) <= columns ? 1 : breakIntoRows(row, columns).length;
  }
  return count;
}
