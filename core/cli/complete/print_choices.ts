import { oneLine } from "../../base/text.ts";
import { splitBashLine } from "./bash_line.ts";
import type { Choice } from "./complete.ts";

/** Where bash's cursor is, and what the user asks for there. */
interface BashCursor {
  /** The whole word that is being typed, without its quotes. */
  readonly word: string;
  /** The end of the word that bash replaces, which starts after a `:`, `=` or `@`, or after a quote that is open. */
  readonly replaced: string;
  /** The quote mark that is open, or an empty text. */
  readonly quote: string;
  /** Set on a second Tab, which lists the choices and inserts nothing. */
  readonly isListing: boolean;
  /** The width of the terminal. */
  readonly columns: number;
}

const WIDEST_NAME_COLUMN = 45;
const LONGEST_LISTED_DESCRIPTION = 70;
/** fish lays descriptions out itself, so it is given more of each. */
const LONGEST_FISH_DESCRIPTION = 200;

const SPECIAL_IN_SINGLE_QUOTES = /'/;
const SPECIAL_IN_DOUBLE_QUOTES = /["$`\\!]/;
const SPECIAL_OUTSIDE_QUOTES = /[^\w@%+=:,./\u0080-\uffff-]/g;
/** More is typed after a folder's `/` or a field's `=`, so no space follows them. */
const UNFINISHED = /[/=]$/;

/** A line for each choice, with the descriptions in a column. bash does not cut a line that is too long for it. */
function listing(choices: readonly Choice[], columns = Infinity): string[] {
  const longest = choices.reduce((most, { text }) => Math.max(most, text.length), 0);
  const width = Math.min(WIDEST_NAME_COLUMN, longest);
  return choices.map(({ text, description }) => {
    const start = `${text.padEnd(width)}  -- `;
    const room = Math.min(LONGEST_LISTED_DESCRIPTION, columns - start.length - 1);
    return description && room > 1 ? start + oneLine(description, room) : text;
  });
}

/** The reply to bash, which inserts each line unchanged, so the quoting is done here. */
export function bashLines(
  choices: readonly Choice[],
  { word, replaced, quote, isListing, columns }: BashCursor,
): string[] {
  if (isListing && choices.length > 1) return listing(choices, columns);
  if (quote) {
    // bash closes the quote itself. A choice that would not be plain text inside the quote is not offered.
    const special = quote === "'" ? SPECIAL_IN_SINGLE_QUOTES : SPECIAL_IN_DOUBLE_QUOTES;
    const endings = choices.map(({ text }) => text.slice(word.length - replaced.length));
    return endings.filter((ending) => !special.test(ending));
  }
  const keptLength = Math.max(0, word.length - splitBashLine(replaced).join(" ").length);
  return choices.map(({ text }) => {
    const escaped = text.slice(keptLength).replace(SPECIAL_OUTSIDE_QUOTES, "\\$&");
    return UNFINISHED.test(text) ? escaped : `${escaped} `;
  });
}

/** The reply to zsh or fish. Each line has the text to insert, a tab, and the text to show. */
export function describedLines(shell: string, choices: readonly Choice[]): string[] {
  const shown = shell === "zsh"
    ? listing(choices)
    : choices.map(({ description }) => oneLine(description ?? "", LONGEST_FISH_DESCRIPTION));
  return choices.map(({ text }, index) => `${text}\t${shown[index]}`);
}
