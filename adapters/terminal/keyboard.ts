// A pasted newline or tab must not reach the line editor as a key, because it would send or complete the line. So the
// editor is given the symbols ⏎ and ⇥ in their place, and `restorePastedText` turns those back when the line is sent.
import process from "node:process";
import { PassThrough } from "node:stream";
import { escapeControls } from "../../core/base/text.ts";
import { onExit } from "../process/exit.ts";
import { printPart } from "./output.ts";

const BRACKETED_PASTE_ON = "\x1b[?2004h";
const BRACKETED_PASTE_OFF = "\x1b[?2004l";
const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
/** Matches either marker, in a group, so that `split` keeps the markers among its parts. */
const PASTE_MARKER = new RegExp(`(${PASTE_START}|${PASTE_END})`.replaceAll("[", "\\["));

const NEWLINE_SYMBOL = "⏎";
const TAB_SYMBOL = "⇥";
/** This character of no width follows a symbol that the user really entered, which must stay a symbol. */
const LITERAL_MARK = "\ufe0e";
const SYMBOL = /[⏎⇥]/g;
const SYMBOL_AND_MARK = /([⏎⇥])(\ufe0e)?/g;

/** Turns the symbols in a line from the editor back into the newlines and tabs that were pasted. */
export function restorePastedText(line: string): string {
  return line.replace(SYMBOL_AND_MARK, (_, symbol: string, literalMark?: string) => {
    if (literalMark) return symbol;
    return symbol === NEWLINE_SYMBOL ? "\n" : "\t";
  });
}

function pasteAsOneLine(pasted: string): string {
  return escapeControls(pasted.replace(/\r\n?|\n/g, NEWLINE_SYMBOL).replaceAll("\t", TAB_SYMBOL));
}

/** Opens the terminal's keys as a stream for the line editor. A paste arrives there as text on one line. */
export function openKeyboard(): NodeJS.ReadableStream {
  const keys = Object.assign(new PassThrough(), { setRawMode: (isRaw: boolean) => process.stdin.setRawMode(isRaw) });
  let isPasting = false;

  function forward(text: string): void {
    const marked = text.replace(SYMBOL, (symbol) => symbol + LITERAL_MARK);
    for (const part of marked.split(PASTE_MARKER)) {
      if (part === PASTE_START) isPasting = true;
      else if (part === PASTE_END) isPasting = false;
      else keys.write(isPasting ? pasteAsOneLine(part) : part);
    }
  }

  process.stdin.setEncoding("utf8");
  process.stdin.on("end", () => keys.end());
  process.stdin.on("data", forward);
  printPart(BRACKETED_PASTE_ON);
  onExit(() => printPart(BRACKETED_PASTE_OFF));
  return keys;
}
