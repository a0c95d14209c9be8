import { compareText } from "./text.ts";

/** Edits that turn one word into the other, where swapping two neighbours is one edit. */
export function editDistance(a: string, b: string): number {
  let before: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? before[j - 2]! + 1 : Infinity;
      row[j] = Math.min(previous[j]! + 1, row[j - 1]! + 1, previous[j - 1]! + Number(a[i - 1] !== b[j - 1]), swapped);
    }
    [before, previous] = [previous, row];
  }
  return previous[b.length]!;
}

/** The few names that someone who typed `typed` may have meant, the likeliest first. */
export function nearest(typed: string, names: Iterable<string>): string[] {
  const word = typed.toLowerCase();
  const allowed = Math.min(3, Math.max(1, Math.floor(word.length / 3)));
  const score = (name: string): number => {
    // Someone who types the bare name of a plugin's command wants that command.
    if (name.endsWith(`:${word}`)) return 0;
    const distance = Math.abs(name.length - word.length) > allowed ? Infinity : editDistance(word, name);
    return distance <= allowed ? distance : word.length > 2 && name.includes(word) ? allowed + 1 : Infinity;
  };
  return [...new Set(names)]
    .map((name) => ({ name, score: name.length > 200 ? Infinity : score(name.toLowerCase()) }))
    .filter(({ score }) => score < Infinity)
    .sort((a, b) => a.score - b.score || compareText(a.name, b.name))
    .slice(0, 3)
    .map(({ name }) => name);
}

/** The end of a message about an unknown name: `; did you mean …?`, or nothing. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const found = nearest(typed, names);
  return found.length ? `; did you mean ${found.join(" or ")}?` : "";
}
