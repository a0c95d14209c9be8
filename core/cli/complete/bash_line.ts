// zsh and fish hand over the words of the line that is being completed. bash hands over only its text.

/** A word is made of escapes, quoted parts and other characters. Its last quote may still be open. */
const WORD = /(?:\\.?|'[^']*'?|"(?:\\.?|[^"\\])*"?|[^\s\\'"])+/gs;
/** An escape or a quoted part, with what it stands for in a group. */
const QUOTED_PART = /\\(.?)|'([^']*)'?|"([^"]*)"?/gs;
/** An escape, or a quoted part that has its closing quote. */
const CLOSED_PART = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs;

function unquote(word: string): string {
  return word.replace(
    QUOTED_PART,
    (_part, escaped?: string, inSingle?: string, inDouble?: string) => escaped ?? inSingle ?? inDouble ?? "",
  );
}

/** The words of a line up to the cursor, without their quotes. After a space, the last word is empty. */
export function splitBashLine(line: string): string[] {
  const rawWords = line.match(WORD) ?? [];
  const words = rawWords.map(unquote);
  const last = rawWords.at(-1);
  const endsInWord = last !== undefined && line.endsWith(last);
  return endsInWord ? words : [...words, ""];
}

/** The quote mark that is still open at the end of a line, or an empty text if none is. */
export function openQuote(line: string): string {
  const rest = line.replace(CLOSED_PART, "");
  return /['"]/.exec(rest)?.[0] ?? "";
}
