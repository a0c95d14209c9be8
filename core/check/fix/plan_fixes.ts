// Works out what `--fix` would make of the files, without writing any.
import { type Asking, inspect, intercept } from "../../base/questions.ts";
import { isSourceFile, type SourceFile, type SourceText, spanOnDisk } from "../../base/source.ts";
import { splice } from "../../base/splice.ts";
import type { Edit, Finding } from "../../model/finding.ts";

/** The text of a file before and after its fixes, as on disk. */
export interface Change {
  /** The file's real path. */
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** One fix can bring the next fault to light, so the files are checked again, up to this many times. */
const MOST_PASSES = 100;

/** Runs a step as if the changes had been written. */
function withChanges<T>(step: Asking<T>, changes: ReadonlyMap<string, Change>): Asking<T> {
  return intercept(step, function* (question) {
    const found = question.kind === "read" ? yield* inspect(question.path) : null;
    const change = found && changes.get(found.real);
    return change ? { text: change.after } : yield question;
  });
}

/** Keeps the groups of edits that touch nothing which an earlier group does. The rest wait for the next pass. */
function withoutOverlaps(groups: readonly (readonly Edit[])[], textLength: number): Edit[] {
  const isTaken = new Uint8Array(textLength + 1);
  const stretchOf = ({ at: { offset, length } }: Edit) => isTaken.subarray(offset, offset + (length || 1));
  const kept: (readonly Edit[])[] = [];
  for (const edits of groups) {
    if (edits.some((edit) => stretchOf(edit).includes(1))) continue;
    for (const edit of edits) stretchOf(edit).fill(1);
    kept.push(edits);
  }
  return kept.flat();
}

/** Applies groups of edits, each whole or not at all, to a file's text as it is on disk. */
function applyEdits(original: string, groups: readonly (readonly Edit[])[]): string {
  const lineEnd = /\r\n?|\n/.exec(original)?.[0] ?? "\n";
  const splices = withoutOverlaps(groups, original.length).map(({ at, replacement }) => (
    { ...spanOnDisk(at), replacement: replacement.replaceAll("\n", lineEnd) }
  ));
  return splice(original, splices);
}

/** The edits of each finding, by the file that they change. A finding's edits count only if all are in one file. */
function editsByFile(findings: readonly Finding[]): Map<SourceText, (readonly Edit[])[]> {
  const groups = findings.map(({ edits = [] }) => edits);
  const inOneFile = groups.filter((edits) => new Set(edits.map(({ at }) => at.file)).size === 1);
  return Map.groupBy(inOneFile, ([first]) => first!.at.file);
}

/**
 * Applies the findings' edits in memory until none is left. Returns the changes, and the check of the changed files.
 * `pathToChange` gives a file's real path, or null if the file must stay as it is.
 */
export function* planFixes<Result extends { readonly findings: readonly Finding[] }>(
  checkFiles: () => Asking<Result>,
  pathToChange: (file: SourceFile) => Asking<string | null>,
): Asking<{ changes: Change[]; remaining: Result }> {
  const changes = new Map<string, Change>();
  let remaining = yield* checkFiles();
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const changed = new Set<string>();
    for (const [file, groups] of editsByFile(remaining.findings)) {
      if (!isSourceFile(file)) continue;
      const { original } = file;
      const path = yield* pathToChange(file);
      if (!path || original === undefined || changed.has(path)) continue;
      const after = applyEdits(original, groups);
      if (after === original) continue;
      changes.set(path, { path, before: changes.get(path)?.before ?? original, after });
      changed.add(path);
    }
    if (!changed.size) break;
    remaining = yield* withChanges(checkFiles(), changes);
  }
  return { changes: [...changes.values()], remaining };
}
