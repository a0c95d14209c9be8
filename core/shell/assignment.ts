import { shellQuote, slicesOf } from "../base/text.ts";

/** bash takes quadratic time over a word with many quoted parts, and each apostrophe in a value makes two. */
const LONGEST_PIECE = 4096;

/**
 * Shell source that sets a variable to any text. It uses single quotes alone: in a locale such as GBK, a character
 * could swallow the backslash that escapes a `$` in double quotes.
 */
export function shellAssignment(name: string, value: string): string {
  if (value.length <= LONGEST_PIECE) return `${name}=${shellQuote(value)}`;
  const pieces = [...slicesOf(value, LONGEST_PIECE)];
  const names = pieces.map((_, index) => `slash_piece_${index}`);
  return [
    ...pieces.map((piece, index) => `${names[index]}=${shellQuote(piece)}`),
    `${name}=${names.map((each) => `$${each}`).join("")}`,
    `unset ${names.join(" ")}`,
  ].join("\n");
}

/** Shell source that sets the positional parameters. */
export function shellParameters(words: readonly string[]): string {
  const assignments: string[] = [];
  const quoted = words.map((word, index) => {
    if (word.length <= LONGEST_PIECE) return shellQuote(word);
    assignments.push(shellAssignment(`slash_word_${index}`, word));
    return `"$slash_word_${index}"`;
  });
  return [...assignments, `set -- ${quoted.join(" ")}`].join("\n");
}
