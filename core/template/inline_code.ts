/** A line that starts something new, so that inline code from the line before cannot go on into it. */
const BREAK = /\n[ \t]*(?:\n|$|```|~~~|[-*+] |\d+[.)] |#|\|)/g;

/**
 * Returns a function that says where inline code ends, given where its opening backticks start, or -1 if nothing closes
 * it. Calls must move forward through the text; all of them together take linear time.
 */
export function inlineCodeFinder(text: string): (at: number, length: number, oneLine: boolean) => number {
  const runs = new Map<number, number[]>();
  for (const { 0: run, index } of text.matchAll(/`+/g)) {
    if (!runs.has(run.length)) runs.set(run.length, []);
    runs.get(run.length)!.push(index);
  }
  for (const starts of runs.values()) starts.reverse();
  let [lineEnd, paragraphEnd] = [-1, -1];

  return (at, length, oneLine) => {
    const starts = runs.get(length) ?? [];
    while (starts.length && starts.at(-1)! <= at) starts.pop();
    const close = starts.at(-1);
    if (close === undefined) return -1;
    if (lineEnd < at) lineEnd = (text.indexOf("\n", at) + 1 || text.length + 1) - 1;
    if (close < lineEnd) return close + length;
    if (paragraphEnd < at) {
      BREAK.lastIndex = at;
      paragraphEnd = BREAK.exec(text)?.index ?? text.length;
    }
    // A stray backtick must not swallow the shell block on the next line.
    const opensBlock = /^\s!$/.test(text.slice(close - 2, close));
    return oneLine || opensBlock || close > paragraphEnd ? -1 : close + length;
  };
}
