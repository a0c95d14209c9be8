import { type ChatFrame, rowsAboveCursor } from "../../core/cli/screen/chat_frame.ts";
import { columns, printPart } from "./output.ts";

/** The screen is cleared from the second column, because tmux saves a screen that is cleared from its first cell. */
const CLEAR_FROM_THIS_ROW = "\r\x1b[K\x1b[C\x1b[J\r";
const TO_LAST_ROW = "\x1b[999B";
const CLEAR_SCREEN = "\x1b[2J";

export const EMPTY_FRAME: ChatFrame = { rows: [""], cursorRow: 0, cursorColumn: 0 };

function cursorUp(rows: number): string {
  return rows ? `\x1b[${rows}A` : "";
}

/** The rows under a terminal's transcript that are drawn again and again, and leave nothing behind. */
export class LiveArea {
  #frame = EMPTY_FRAME;

  constructor() {
    // A terminal that is narrowed pushes its top rows into the scrollback, where they cannot be erased.
    printPart(TO_LAST_ROW);
  }

  /** Erases the last frame, adds the lines in `finished` to the transcript for good, and draws a frame below them. */
  draw(finished: string, frame: ChatFrame): void {
    const erase = cursorUp(rowsAboveCursor(this.#frame, columns())) + CLEAR_FROM_THIS_ROW;
    const placeCursor = `${cursorUp(frame.rows.length - 1 - frame.cursorRow)}\x1b[${frame.cursorColumn + 1}G`;
    this.#frame = frame;
    printPart(erase + finished + frame.rows.join("\n") + placeCursor);
  }

  clearScreen(): void {
    this.draw("", EMPTY_FRAME);
    printPart(CLEAR_SCREEN + TO_LAST_ROW);
  }
}
