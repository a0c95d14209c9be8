import process from "node:process";
import { PassThrough } from "node:stream";
import { escapeControls } from "../../core/base/text.ts";
import { onExit } from "../process/exit.ts";
import { printPart } from "./output.ts";

const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"];

/**
 * The editor shows ⏎ and ⇥ for a pasted line end and tab, which as keys would send the line and complete it. This mark,
 * which has no width, follows those signs where they stand for themselves.
 */
const ITSELF = "\ufe0e";

export function asTyped(line: string): string {
  return line.replace(/([⏎⇥])(\ufe0e)?/g, (_, sign, isItself) => isItself ? sign : sign === "⏎" ? "\n" : "\t");
}

function asKeys(pasted: string): string {
  return escapeControls(pasted.replace(/\r\n?|\n/g, "⏎").replaceAll("\t", "⇥"));
}

/** The terminal's keys, with a paste as text on one line. */
export function keyboard(): NodeJS.ReadableStream {
  const keys = Object.assign(new PassThrough(), { setRawMode: (isRaw: boolean) => process.stdin.setRawMode(isRaw) });
  let isPasting = false;
  process.stdin.setEncoding("utf8").on("end", () => keys.end()).on("data", (text: string) => {
    for (
      const part of text.replace(/[⏎⇥]/g, `$&${ITSELF}`).split(
        new RegExp(`(${PASTE_START}|${PASTE_END})`.replaceAll("[", "\\[")),
      )
    ) {
      if (part === PASTE_START || part === PASTE_END) isPasting = part === PASTE_START;
      else keys.write(isPasting ? asKeys(part) : part);
    }
  });
  printPart("\x1b[?2004h");
  onExit(() => printPart("\x1b[?2004l"));
  return keys;
}
