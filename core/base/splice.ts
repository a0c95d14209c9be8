/** A change to a text: what lies from `start` up to `end` gives way to `replacement`. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly replacement: string;
}

/** Makes changes that do not overlap. Their offsets are those of the unchanged text, and they may come in any order. */
export function splice(text: string, splices: readonly Splice[]): string {
  let result = "";
  let copied = 0;
  for (const { start, end, replacement } of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, start) + replacement;
    copied = end;
  }
  return result + text.slice(copied);
}
