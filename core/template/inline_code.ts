import { matchAt } from "../base/text.ts";

/** A line that starts something new, so that inline code from the line before cannot go on into it. */
const PARAGRAPH_BREAK = /\n[ \t]*(?:\n|$|```|~~~|[-*+] |\d+[.)] |#|\|)/g;

/** The offsets at which runs of backticks start, by the length of the run. Each list has the last run first. */
function indexBacktickRuns(text: string): Map<number, number[]> {
  const runs = new Map<number, number[]>();
  for (const match of text.matchAll(/`+/g)) {
    const { length } = match[0];
    const starts = runs.get(length) ?? [];
    starts.push(match.index);
    runs.set(length, starts);
  }
  for (const starts of runs.values()) starts.reverse();
  return runs;
}

/**
 * Finds where Markdown's inline code ends. Calls must move forward through the text. Each one goes on from what the
 * earlier ones found, so that all of them together take linear time.
 */
export class InlineCodeFinder {
  private readonly runs: Map<number, number[]>;
  private lineEnd = -1;
  private paragraphEnd = -1;

  constructor(private readonly text: string) {
    this.runs = indexBacktickRuns(text);
  }

  /** The offset after the code that `length` backticks open at `start`, or null if nothing closes it. */
  endOfCode(start: number, length: number, mustEndOnLine: boolean): number | null {
    const close = this.nextRun(start, length);
    if (close === undefined) return null;
    if (close < this.endOfLine(start)) return close + length;
    // A stray backtick must not swallow a shell block on a later line.
    if (mustEndOnLine || this.opensShellBlock(close) || close > this.endOfParagraph(start)) return null;
    return close + length;
  }

  private nextRun(after: number, length: number): number | undefined {
    const starts = this.runs.get(length) ?? [];
    while (starts.length && starts.at(-1)! <= after) starts.pop();
    return starts.at(-1);
  }

  private endOfLine(at: number): number {
    if (this.lineEnd < at) {
      const newline = this.text.indexOf("\n", at);
      this.lineEnd = newline < 0 ? this.text.length : newline;
    }
    return this.lineEnd;
  }

  private endOfParagraph(at: number): number {
    if (this.paragraphEnd < at) this.paragraphEnd = matchAt(PARAGRAPH_BREAK, this.text, at)?.index ?? this.text.length;
    return this.paragraphEnd;
  }

  private opensShellBlock(backtick: number): boolean {
    return /^\s!$/.test(this.text.slice(backtick - 2, backtick));
  }
}
