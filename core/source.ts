/** Whose a file is, which decides what it may do without trust. */
export interface Ground {
  readonly scope: "project" | "user";
  /** Where its shell blocks run and its references start. */
  readonly root: string;
  /** What it may read without trust: the repository, or outside one the root. */
  readonly project: string;
  /** The project whose trust it needs. That is `project`, unless the file was run from somewhere else. */
  readonly owner: string;
}

export interface SourceFile {
  readonly path: string;
  /** The path as users see it: relative to the project, or `~/…`. */
  readonly source: string;
  readonly text: string;
  readonly ground: Ground;
  readonly hadBom?: boolean;
}

export interface Location {
  readonly file: Pick<SourceFile, "source" | "text">;
  readonly offset: number;
}

export interface Position {
  readonly line: number;
  readonly column: number;
  readonly lineText: string;
}

const lineStarts = new WeakMap<Location["file"], readonly number[]>();

/** The line and column of a location, both counted from one. */
export function positionOf({ file, offset }: Location): Position {
  const starts = lineStarts.get(file) ?? [0, ...Array.from(file.text.matchAll(/\n/g), ({ index }) => index + 1)];
  lineStarts.set(file, starts);
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle]! <= offset) low = middle;
    else high = middle;
  }
  const start = starts[low]!;
  const end = (starts[low + 1] ?? file.text.length + 1) - 1;
  return { line: low + 1, column: offset - start + 1, lineText: file.text.slice(start, end) };
}

/** `FILE:LINE`. */
export function describeLocation(at: Location): string {
  return `${at.file.source}:${positionOf(at).line}`;
}
