// A fingerprint is a template's text, with each other part replaced by a description of it between NUL characters.
import type { Block, Placeholder, ShellPlaceholder } from "../../template/template.ts";
import type { Part } from "./parts.ts";

const ONE_WORD = "\0one word\0";
const ONE_WORD_IN_QUOTES = new RegExp(`["']{0,3}${ONE_WORD}["']{0,3}`, "g");

function slotFingerprint({ slot, raw }: Placeholder): string {
  switch (slot.kind) {
    case "all":
      return "\0all\0";
    case "position":
      return `\0position ${slot.index}\0`;
    case "slice":
      return `\0slice ${slot.index} ${slot.count}\0`;
    case "named":
      return `\0named ${slot.name}\0`;
    case "value":
      if (slot.meaning === "skill folder") return "\0skill folder\0";
      return slot.meaning === "root" ? "\0root\0" : `\0value ${raw}\0`;
  }
}

function placeholderFingerprint(placeholder: Placeholder): string {
  const { defaultText } = placeholder;
  return slotFingerprint(placeholder) + (defaultText ? `\0default ${defaultText}\0` : "");
}

function isAllArgumentsAsOneWord({ placeholder: { slot }, quoting }: ShellPlaceholder): boolean {
  if (slot.kind !== "all") return false;
  if (quoting === "words") return Boolean(slot.oneWord);
  return quoting === "word" || quoting === "double" || quoting === "single";
}

function blockFingerprint({ script, argumentUses }: Block): string {
  const pieces = script.map((piece) => {
    if (typeof piece === "string") return piece;
    if (isAllArgumentsAsOneWord(piece)) return ONE_WORD;
    return `${placeholderFingerprint(piece.placeholder)}${piece.quoting}\0`;
  });
  // All the arguments as one word mean the same, whichever quotes made them one word.
  const source = pieces.join("").replace(ONE_WORD_IN_QUOTES, ONE_WORD);
  return `\0run ${argumentUses.length}\0${source}\0end\0`;
}

function partFingerprint(part: Part): string {
  switch (part.kind) {
    case "text":
      return part.text;
    case "placeholder":
      return placeholderFingerprint(part);
    case "block":
      return blockFingerprint(part);
    case "file": {
      // `./a` is `a`, but not where the rest could start at home or at the top of the disk.
      const path = part.path.map(partFingerprint).join("").replace(/^\.\/(?![\0~$/])/, "");
      return `\0read ${JSON.stringify([part.lines, part.folder])}\0${path}\0end\0`;
    }
  }
}

/** A text that is equal for two templates if they make the same plan from the arguments that they name. */
export function fingerprintOf(parts: readonly Part[]): string {
  return parts.map(partFingerprint).join("").trim();
}
