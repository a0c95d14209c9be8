/** The project or user that owns a file, which decides what the file may do without trust. */
export interface TrustScope {
  readonly kind: "project" | "user";
  /** The folder where the file's shell blocks run and its references start. */
  readonly root: string;
  /** The folder that the file may read without trust: the repository, or `root` if there is none. */
  readonly project: string;
  /** The project whose trust the file needs. For a file run by its path from another project, that is the other one. */
  readonly owner: string;
  /** True if `project` is a linked worktree, and the file lies in its main checkout, which is then the `owner`. */
  readonly isBorrowed?: boolean;
}

/** The scope that a file has in the checkout where it lies, which decides what that checkout shares. */
export function inOwnCheckout(trustScope: TrustScope): TrustScope {
  const { kind, owner, isBorrowed } = trustScope;
  return isBorrowed ? { kind, root: owner, project: owner, owner } : trustScope;
}

/** A text that messages can point into. */
export interface SourceText {
  /** The path that users see: relative to the project, or `~/…`. */
  readonly source: string;
  /** The text with no BOM, and with line ends as on Unix. Offsets count in this. */
  readonly text: string;
  /** The unchanged text on disk, for a text that came from a file. */
  readonly original?: string;
}

/** A command or configuration file that has been read. */
export interface SourceFile extends SourceText {
  readonly path: string;
  readonly trustScope: TrustScope;
}

export function isSourceFile(text: SourceText): text is SourceFile {
  return "path" in text;
}

/** A stretch of a file. */
export interface Location {
  readonly file: SourceText;
  readonly offset: number;
  /** A location without a length is a point. */
  readonly length?: number;
}

/** A place in a file as an editor shows it. */
interface Position {
  /** Counted from one, as `column` is. */
  readonly line: number;
  readonly column: number;
  readonly lineText: string;
}

const BOM = "\ufeff";

/** Removes a BOM and turns all line ends into `\n`, so that no parser needs to know how the file was saved. */
export function normalise(original: string): string {
  const text = original.startsWith(BOM) ? original.slice(1) : original;
  // A search for one character is many times quicker than the pattern.
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** Whether the file on disk starts with a byte order mark. */
export function hasBom({ original }: SourceText): boolean {
  return original?.startsWith(BOM) ?? false;
}

/** The index of the last of the sorted numbers that is at most `wanted`. */
export function lastAtMost(sorted: readonly number[], wanted: number): number {
  let low = 0;
  let high = sorted.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! <= wanted) low = middle;
    else high = middle;
  }
  return low;
}

/** The offset at which a line starts. Lines count from one. */
export function startOfLine(text: string, line: number): number {
  const linesBefore = text.split("\n", line - 1);
  return linesBefore.reduce((offset, { length }) => offset + length + 1, 0);
}

function lineStartsOf(text: string): number[] {
  const afterLineEnds = Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length);
  return [text.startsWith(BOM) ? 1 : 0, ...afterLineEnds];
}

const lineStarts = new WeakMap<SourceText, readonly number[]>();
const originalLineStarts = new WeakMap<SourceText, readonly number[]>();

/** The line and column of a location. */
export function positionOf({ file, offset }: Location): Position {
  const starts = lineStarts.get(file) ?? lineStartsOf(file.text);
  lineStarts.set(file, starts);
  const index = lastAtMost(starts, offset);
  const start = starts[index]!;
  const end = (starts[index + 1] ?? file.text.length + 1) - 1;
  return { line: index + 1, column: offset - start + 1, lineText: file.text.slice(start, end) };
}

/** Where a location starts and ends in the file's `original` text, with its BOM and its own line ends. */
export function spanOnDisk({ file, offset, length = 0 }: Location): { start: number; end: number } {
  const starts = originalLineStarts.get(file) ?? lineStartsOf(file.original ?? file.text);
  originalLineStarts.set(file, starts);
  const onDisk = (offset: number): number => {
    const { line, column } = positionOf({ file, offset });
    return starts[line - 1]! + column - 1;
  };
  return { start: onDisk(offset), end: onDisk(offset + length) };
}

/** A location as `FILE:LINE`. */
export function describeLocation(at: Location): string {
  return `${at.file.source}:${positionOf(at).line}`;
}
