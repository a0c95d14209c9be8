// Tells the files that slash wrote in a skill's copy from those that someone added.
import { basename, dirname, join } from "node:path";
import { Failure } from "../../base/failure.ts";
import { type Asking, checksumFile } from "../../base/questions.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import { type TreeEntry, walk } from "../../workspace/walk.ts";
import { entriesOf, type FolderItem, isLitter, itemOf, sumOf, withoutRunBit } from "../skills/folder_item.ts";

type Sums = ReadonlyMap<string, string>;

/** The folder of a copy, as it is and as it should be. */
interface CopyFolder {
  /** The folder's path, with links resolved. */
  readonly top: string;
  readonly items: readonly FolderItem[];
  /** The checksums of those items. */
  readonly wanted: Sums;
  /** The checksums of what slash wrote there. Null if that is not recorded. */
  readonly recorded: Sums | null;
}

export interface FolderComparison {
  /** Whether the folder has every item that it should, and none that slash wrote and the original has lost. */
  readonly isSame: boolean;
  /** The files that slash wrote, and that someone has changed or removed. */
  readonly edited: readonly string[];
  /** What a refresh takes away, each folder after what it holds. */
  readonly outgoing: readonly string[];
}

/** The folders that these paths lie in, at any depth. */
function foldersOf(names: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const name of names) {
    for (let above = dirname(name); above !== "." && !folders.has(above); above = dirname(above)) folders.add(above);
  }
  return folders;
}

/** The checksums of the files and links among these entries of the folder `top`. */
function* sumsOf(entries: readonly TreeEntry[], top: string): Asking<Sums> {
  const sums = new Map<string, string>();
  for (const entry of entries.filter(({ kind }) => kind === "file" || kind === "link")) {
    const item = itemOf(entry, top);
    sums.set(entry.relative, item ? yield* sumOf(item) : "a link that leads out");
  }
  return sums;
}

/** Adds to `outgoing` each of these folders that would have nothing left in it. */
function addEmptiedFolders(outgoing: Set<string>, folders: ReadonlySet<string>, entries: readonly TreeEntry[]): void {
  const inUse = new Set<string>();
  for (const { relative: name, kind } of entries.toReversed()) {
    if (kind === "folder" && folders.has(name) && !inUse.has(name)) outgoing.add(name);
    if (!outgoing.has(name) && !isLitter(basename(name))) inUse.add(dirname(name));
  }
}

/** slash never lets a `SKILL.md` run. Where one can, the disk lets every file run, as exFAT does. */
function* keepsRunBits(top: string): Asking<boolean> {
  const main = yield* checksumFile(join(top, SKILL_FILE_NAME));
  return !("canRun" in main && main.canRun);
}

/** Throws if something that slash did not write lies where an item goes. `shown` is the folder as users see it. */
export function* compareFolder({ top, items, wanted, recorded }: CopyFolder, shown: string): Asking<FolderComparison> {
  // With no record, the files that the original has too are the only ones known to be the copy's.
  const written = recorded ?? wanted;
  const wantedFolders = foldersOf(wanted.keys());
  for (const { kind, name } of items) if (kind === "folder") wantedFolders.add(name);
  const writtenFolders = foldersOf(written.keys());
  // The walk follows no link, and only a name that it finds is ever removed, so no record can lead out of the copy.
  const entries = yield* walk({ path: top, real: top }, {
    listFolder: entriesOf,
    enters: ({ kind, relative }) => kind === "folder" && (wantedFolders.has(relative) || writtenFolders.has(relative)),
  });
  const found = new Map(entries.map(({ relative, kind }) => [relative, kind]));
  const sums = yield* sumsOf(entries.filter(({ relative }) => written.has(relative) || wanted.has(relative)), top);
  const counted = sums.size && (yield* keepsRunBits(top)) ? (sum?: string) => sum : withoutRunBit;
  const hasSum = (name: string, sum?: string) => counted(sums.get(name)) === counted(sum);
  const isAsWanted = (name: string) => hasSum(name, wanted.get(name));

  const outgoing = new Set([...sums.keys()].filter((name) => written.has(name) || isAsWanted(name)));
  addEmptiedFolders(outgoing, new Set([...writtenFolders].filter((name) => !wantedFolders.has(name))), entries);
  for (const name of [...wantedFolders, ...wanted.keys()]) {
    const isFree = !found.has(name) || outgoing.has(name) || (wantedFolders.has(name) && found.get(name) === "folder");
    if (!isFree) throw new Failure(`${shown}/${name} is in the way, and slash did not write it; move it or remove it`);
  }
  return {
    isSame: [...written.keys(), ...wanted.keys()].every(isAsWanted),
    edited: [...written.keys()].filter((name) => !hasSum(name, written.get(name)) && !isAsWanted(name)),
    outgoing: [...outgoing],
  };
}
