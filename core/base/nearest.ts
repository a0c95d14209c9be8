import { compareText } from "./text.ts";

const MOST_SUGGESTIONS = 3;
const MOST_EDITS = 3;
/** A typed word may have one mistake for this many characters. */
const CHARACTERS_PER_EDIT = 3;
/** A shorter word would be a part of too many names. */
const SHORTEST_PART = 3;
const LONGEST_NAME = 200;

/** The number of edits that turn one word into the other. Swapping two neighbouring characters counts as one edit. */
export function editDistance(a: string, b: string): number {
  let twoRowsUp: number[] = [];
  let rowAbove = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const byDeleting = rowAbove[j]! + 1;
      const byInserting = row[j - 1]! + 1;
      const byReplacing = rowAbove[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      const isSwapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const bySwapping = isSwapped ? twoRowsUp[j - 2]! + 1 : Infinity;
      row[j] = Math.min(byDeleting, byInserting, byReplacing, bySwapping);
    }
    twoRowsUp = rowAbove;
    rowAbove = row;
  }
  return rowAbove[b.length]!;
}

/** How far a name is from a typed word, or Infinity if too far to suggest. A name that only contains the word is last. */
function distanceOf(word: string, name: string): number {
  if (name.length > LONGEST_NAME) return Infinity;
  // Someone who types the bare name of a plugin's command wants that command.
  if (name.endsWith(`:${word}`)) return 0;
  const allowed = Math.min(MOST_EDITS, Math.max(1, Math.floor(word.length / CHARACTERS_PER_EDIT)));
  if (Math.abs(name.length - word.length) <= allowed) {
    const distance = editDistance(word, name);
    if (distance <= allowed) return distance;
  }
  return word.length >= SHORTEST_PART && name.includes(word) ? allowed + 1 : Infinity;
}

/** The few names that someone who typed `typed` may have meant, the likeliest first. */
export function nearest(typed: string, names: Iterable<string>): string[] {
  const word = typed.toLowerCase();
  return [...new Set(names)]
    .map((name) => ({ name, distance: distanceOf(word, name.toLowerCase()) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance || compareText(a.name, b.name))
    .slice(0, MOST_SUGGESTIONS)
    .map(({ name }) => name);
}

/** The end of a message about an unknown name: `; did you mean …?`, or nothing. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const found = nearest(typed, names);
  return found.length ? `; did you mean ${found.join(" or ")}?` : "";
}
