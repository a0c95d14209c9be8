// What an earlier conversion, or someone else, has left where a copy goes.
import { basename, dirname, join } from "node:path";
import { ancestors, isHiddenName, relativePath } from "../../base/paths.ts";
import { type Asking, type FolderEntry, inspect, read, warn } from "../../base/questions.ts";
import { normalise } from "../../base/source.ts";
import { isGenerated } from "../../catalog/read/generated.ts";
import { walk } from "../../workspace/walk.ts";
import type { Converted } from "../draft/convert_command.ts";
import { entriesOf, isLitter, sumOf, withoutRunBit } from "../skills/folder_item.ts";
import { type CopyRecord, isLossyKind, originalIn, readCopyRecord, textChecksum } from "./copy_comment.ts";
import { compareFolder, type FolderComparison } from "./copy_folder.ts";
import { unformatted } from "./unformatted.ts";

/**
 * What is in a copy's place now. A `stale` copy is as slash wrote it, but its original has changed. An `old` one
 * differs too, and has no record to tell why. Nor can the record of a `conflicted` one tell, since a merge has left two.
 * What is `foreign` is no copy.
 */
type CopyState = "absent" | "same" | "stale" | "edited" | "old" | "conflicted" | "foreign";

export interface Existing {
  readonly state: CopyState;
  /** What a new copy of a skill takes the place of in its folder. Null if there is no such folder, or only a link. */
  readonly outgoing: readonly string[] | null;
  /** The other files in a skill's folder that someone has changed or removed. */
  readonly editedFiles?: readonly string[];
}

/** A copy as a conversion would write it. */
export interface WantedCopy extends Converted {
  readonly record: CopyRecord;
}

const NO_OTHER_FILES: FolderComparison = { isSame: true, edited: [], outgoing: [] };

/** A regular file's text, with no BOM and with line ends as on Unix. Empty if the file cannot be read. */
export function* textAt(path: string): Asking<string> {
  const result = yield* read(path);
  return "text" in result ? normalise(result.text) : "";
}

/** The kinds of each listing's entries by name, since a conversion asks about one folder for each of its copies. */
const kindsByListing = new WeakMap<readonly FolderEntry[], Map<string, FolderEntry["kind"]>>();

/** What lies at a path, where a link counts as a link. */
export function* kindAt(path: string): Asking<FolderEntry["kind"] | undefined> {
  const entries = yield* entriesOf(dirname(path));
  if (!kindsByListing.has(entries)) kindsByListing.set(entries, new Map(entries.map(({ name, kind }) => [name, kind])));
  // Where the file system ignores letter case, the entry may be spelt otherwise.
  return kindsByListing.get(entries)!.get(basename(path)) ?? (yield* inspect(path))?.kind;
}

/** Whether a record needs no update. Run bits do not count, since not every system has them. */
function isCurrent(found: CopyRecord, wanted: CopyRecord): boolean {
  return found.sum === wanted.sum && found.kind === wanted.kind && found.files.size === wanted.files.size &&
    [...wanted.files].every(([name, sum]) => withoutRunBit(found.files.get(name)) === withoutRunBit(sum));
}

/** The state of a file that starts with slash's comment. `sum` is its checksum now. */
function stateOfCopy(sum: string, record: CopyRecord | null, wanted: CopyRecord, folder: FolderComparison): CopyState {
  const saysTheSame = sum === wanted.sum && folder.isSame;
  if (!record) return saysTheSame ? "same" : "old";
  if (saysTheSame) return isCurrent(record, wanted) && !record.hasConflict ? "same" : "stale";
  // A link may let two hosts share a folder, and the other host would misread a copy in this one's syntax.
  if (record.host !== wanted.host) return "foreign";
  const isEdited = sum !== record.sum && sum !== wanted.sum;
  if (!isEdited && !folder.edited.length) return "stale";
  return record.hasConflict ? "conflicted" : "edited";
}

/** The text of the file in a copy's place, which is empty if there is none. Throws if the file cannot be read. */
function* currentText(path: string): Asking<string> {
  if ((yield* inspect(path))?.kind !== "file") return "";
  const text = yield* textAt(path);
  // A file that is no text has a checksum, and one that may not be read has none.
  if (!text) yield* sumOf({ kind: "file", name: basename(path), from: path });
  return text;
}

/** Before 0.3, a lossy copy had a backslash where it now has the spaces of `$ 1` and `{{ args }}`. */
function differsOnlyInEscapes(oldText: string, { text, record }: WantedCopy): boolean {
  const spaced = (each: string) =>
    each.replace(/\\+\{\{args\}\}|\\+\{\{ args \}\}/g, "{{ args }}").replace(/\\\$(?=\d|ARGUMENTS)/g, "$ ");
  return isLossyKind(record.kind) && spaced(oldText) === spaced(readCopyRecord(text).rest);
}

/** The checksum of a copy's text, where a change that is no edit does not count. */
function* sumAsWritten(text: string, record: CopyRecord | null, wanted: WantedCopy): Asking<string> {
  if (!record) return differsOnlyInEscapes(text, wanted) ? wanted.record.sum : yield* textChecksum(text);
  const known = [record.sum, wanted.record.sum];
  const sum = yield* textChecksum(text);
  return known.includes(sum) ? sum : yield* textChecksum(yield* unformatted(text, record.kind, known));
}

/** Compares a copy with what lies in its place, links followed. `top` is the real folder of a skill's copy. */
function* compare(copy: WantedCopy, top: string | null): Asking<Existing> {
  const { path, source, items, record: wanted } = copy;
  const text = yield* currentText(path);
  const { record, rest } = isGenerated(text) ? readCopyRecord(text) : { record: null, rest: text };
  const folder = items && top
    ? yield* compareFolder({ top, items, wanted: wanted.files, recorded: record?.files ?? null }, dirname(source))
    : NO_OTHER_FILES;
  const sum = yield* sumAsWritten(rest, record, copy);
  const state = isGenerated(text) ? stateOfCopy(sum, record, wanted, folder) : "foreign";
  return { state, outgoing: folder.outgoing, editedFiles: folder.edited };
}

/** slash writes no links to copies. A link that leads to no up-to-date copy is someone's own. */
function* examineLink(copy: WantedCopy): Asking<Existing> {
  const { path, items } = copy;
  const isCopy = isGenerated(yield* currentText(path));
  const top = items ? (yield* inspect(dirname(path)))?.real ?? null : null;
  const isSame = isCopy && (yield* compare(copy, top)).state === "same";
  return { state: isSame ? "same" : "foreign", outgoing: null };
}

function* examineFolder(copy: WantedCopy): Asking<Existing> {
  const { path, source, items, record } = copy;
  const top = (yield* inspect(dirname(path)))!.real;
  const kind = yield* kindAt(path);
  if (!kind) {
    // A folder with no SKILL.md is no skill, so the copy joins the files that are there.
    const folder = { top, items: items!, wanted: record.files, recorded: new Map() };
    return { state: "absent", outgoing: (yield* compareFolder(folder, dirname(source))).outgoing };
  }
  const { state, outgoing, editedFiles } = yield* compare(copy, top);
  return {
    editedFiles,
    state: kind === "link" && state !== "same" ? "foreign" : state,
    outgoing: kind === "folder" ? outgoing : [basename(path), ...outgoing!],
  };
}

/** Whether anything lies in the folder that a skill's copy goes in. */
export function* hasOtherFiles({ path, items }: Converted): Asking<boolean> {
  return Boolean(items) && (yield* entriesOf(dirname(path))).some(({ name }) => !isLitter(name));
}

export function* examineCopy(copy: WantedCopy): Asking<Existing> {
  const { path, items } = copy;
  const kind = yield* kindAt(items ? dirname(path) : path);
  if (!kind) return { state: "absent", outgoing: null };
  if (kind === "link") return yield* examineLink(copy);
  if (items && kind === "folder") return yield* examineFolder(copy);
  return { state: items ? "foreign" : (yield* compare(copy, null)).state, outgoing: null };
}

/**
 * An old copy does not say which files slash wrote, so those that the original lacks cannot be told from added ones,
 * and stay. Among them may be hidden files, which were copied before 0.3.
 */
export function* warnOfLeftovers({ path, source, items, privateNames }: Converted): Asking<void> {
  const text = items ? yield* currentText(path) : "";
  if (!items || !isGenerated(text) || readCopyRecord(text).record) return;
  const wanted = new Set([path, ...items.flatMap(({ name }) => ancestors(join(dirname(path), name)))]);
  const top = { path: dirname(path), real: (yield* inspect(dirname(path)))!.real };
  const entries = yield* walk(top, { enters: (entry) => entry.kind === "folder" && wanted.has(entry.path) });
  for (const { name, relative } of entries.filter((entry) => !wanted.has(entry.path) && !isLitter(entry.name))) {
    const problem = isHiddenName(name) && privateNames.includes(relative) ? "may be private" : "is not in the original";
    yield* warn(`${dirname(source)}/${relative} ${problem}; if an earlier version of slash copied it there, remove it`);
  }
}

/** The exact text of a copy whose comment lacks something that slash now records. Null if a link stands for the copy. */
export function* textToRecord({ path, items, record: wanted }: WantedCopy): Asking<string | null> {
  if ((yield* kindAt(path)) === "link" || (items && (yield* kindAt(dirname(path))) === "link")) return null;
  const result = yield* read(path);
  if (!("text" in result)) return null;
  const { record } = readCopyRecord(normalise(result.text));
  const factsOf = ({ batch, formerNames }: CopyRecord) =>
    JSON.stringify([batch?.of, batch?.from, batch?.plugin, formerNames]);
  return !record || (record.host === wanted.host && factsOf(record) !== factsOf(wanted)) ? result.text : null;
}

/** Whether the file at a path has the record that copies have had since 0.3. */
export function* hasRecord(path: string): Asking<boolean> {
  return readCopyRecord(yield* textAt(path)).record !== null;
}

/** Whether a linked folder lies on the way to a copy's place, from the project's root or the home folder. */
export function* isBehindLink({ path, items, place: { trustScope } }: Converted, home: string): Asking<boolean> {
  const start = trustScope.kind === "user" ? home : trustScope.root;
  const folder = items ? dirname(dirname(path)) : dirname(path);
  const realStart = (yield* inspect(start))?.real ?? start;
  return (yield* inspect(folder))?.real !== join(realStart, relativePath(start, folder));
}

/** The original that the comment at the start of a copy names, as users see it. Empty if there is no comment. */
export function* originalNamedIn(path: string): Asking<string> {
  return originalIn(yield* textAt(path));
}
