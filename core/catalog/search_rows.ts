import { nameKey } from "../model/command.ts";
import { type Row, summaryOf } from "./rows.ts";

const MOST_NEAREST = 5;
/** A word this short, such as "a" or "to", is a part of almost any text. */
const SHORT_WORD = /^[a-z]{1,2}$/;
const ENGLISH_ENDING = /(?<=[a-z]{3})(?:ing|ed|es|s)$/;

function normalized(text: string): string {
  return nameKey(text.toLowerCase());
}

function searchWords(words: readonly string[]): string[] {
  return words.flatMap((word) => normalized(word).replace(/^\//, "").split(/\s+/)).filter(Boolean);
}

function searchedText(row: Row): string {
  return normalized(`${row.name} ${summaryOf(row)}`);
}

/** The rows that have every word in their name or summary, in any letter case. Matches in the name come first. */
export function searchRows(rows: readonly Row[], words: readonly string[]): Row[] {
  const wanted = searchWords(words);
  const countIn = (text: string) => wanted.filter((word) => text.includes(word)).length;
  const matches = rows.filter((row) => countIn(searchedText(row)) === wanted.length);
  return matches.sort((a, b) => countIn(normalized(b.name)) - countIn(normalized(a.name)));
}

/** A few rows that have some of the words, best first. A rare word counts for more, and so does one in the name. */
export function nearestRows(rows: readonly Row[], words: readonly string[]): Row[] {
  const stems = searchWords(words).filter((word) => !SHORT_WORD.test(word)).map((word) =>
    word.replace(ENGLISH_ENDING, "")
  );
  const scores = new Map<Row, number>();
  for (const stem of new Set(stems)) {
    const matches = rows.filter((row) => searchedText(row).includes(stem));
    const rarity = Math.log(1 + rows.length / matches.length);
    for (const row of matches) {
      const weight = normalized(row.name).includes(stem) ? 2 : 1;
      scores.set(row, (scores.get(row) ?? 0) + weight * rarity);
    }
  }
  return [...scores].sort(([, a], [, b]) => b - a).slice(0, MOST_NEAREST).map(([row]) => row);
}
