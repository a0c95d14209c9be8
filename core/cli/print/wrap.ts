import { oneLine } from "../../base/text.ts";

/**
 * Breaks a text into lines between its words. `start` goes before the first line, and indents the others. Text that
 * may have wide characters needs a `widthOf` that knows them.
 */
export function wrap(text: string, start: string, columns: number, widthOf = (line: string) => line.length): string[] {
  const lines: string[] = [];
  for (const word of oneLine(text).split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && widthOf(longer) <= columns) lines[lines.length - 1] = longer;
    else lines.push((lines.length ? " ".repeat(start.length) : start) + word);
  }
  return lines;
}
