import process from "node:process";
import { PassThrough } from "node:stream";
import { onExit } from "../exit.ts";
import { printPart } from "../terminal.ts";

const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"];

/** What the line editor shows for a pasted line end and tab, which as keys would send the line and complete it. */
export function asTyped(line: string): string {
  return line.replaceAll("⏎", "\n").replaceAll("⇥", "\t");
}

/** The terminal's keys, with a paste as text on one line. */
export function keyboard(): NodeJS.ReadableStream {
  const keys = Object.assign(new PassThrough(), { setRawMode: (isRaw: boolean) => process.stdin.setRawMode(isRaw) });
  let isPasting = false;
  process.stdin.setEncoding("utf8").on("end", () => keys.end()).on("data", (text: string) => {
    for (const part of text.split(new RegExp(`(${PASTE_START}|${PASTE_END})`.replaceAll("[", "\\[")))) {
      if (part === PASTE_START || part === PASTE_END) isPasting = part === PASTE_START;
      else keys.write(isPasting ? part.replace(/\r\n?|\n/g, "⏎").replaceAll("\t", "⇥") : part);
    }
  });
  printPart("\x1b[?2004h");
  onExit(() => printPart("\x1b[?2004l"));
  return keys;
}
