// Tells the files that slash wrote in a skill's copy from those that someone added.
import { basename, dirname, join } from "node:path";
import { Failure } from "../base/failure.ts";
import type { Asking, FolderEntry } from "../base/questions.ts";
import { entriesOf, type FolderItem, isLitter, linkItem, sumOf } from "./folder_item.ts";

type Sums = ReadonlyMap<string, string>;
type Kinds = ReadonlyMap<string, FolderEntry["kind"]>;

/** The folder of a copy, as it is and as it should be. */
export interface CopyFolder {
  /** Its path, with links resolved. */
  readonly top: string;
  readonly items: readonly FolderItem[];
  /** The checksums of those items. */
  readonly wanted: Sums;
  /** The checksums of what slash wrote there. Null if that is not recorded. */
  readonly recorded: Sums | null;
}

export interface FolderComparison {
  /** Whether it has every item that it should, and none that slash wrote and the original has lost. */
  readonly isSame: boolean;
  /** Whether someone has changed or removed a file that slash wrote. */
  readonly isEdited: boolean;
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

/**
 * What lies in `top` and in these folders below it, each folder before what it holds. The walk follows no link, and
 * only a name that it finds is ever removed, so no record can lead a refresh out of the copy.
 */
function* walk(top: string, folders: ReadonlySet<string>): Asking<Kinds> {
  const found = new Map<string, FolderEntry["kind"]>();
  const pending = [""];
  for (const folder of pending) {
    for (const { name: ownName, kind } of yield* entriesOf(join(top, folder))) {
      const name = folder ? `${folder}/${ownName}` : ownName;
      found.set(name, kind);
      if (kind === "folder" && folders.has(name)) pending.push(name);
    }
  }
  return found;
}

/** The checksums of those of these names that are files or links now. */
function* sumsIn(top: string, names: Iterable<string>, found: Kinds): Asking<Sums> {
  const sums = new Map<string, string>();
  for (const name of names) {
    const kind = found.get(name);
    if (kind === "file") sums.set(name, yield* sumOf({ kind, name, from: join(top, name) }));
    if (kind !== "link") continue;
    const link = yield* linkItem(name, top);
    sums.set(name, link ? yield* sumOf(link) : "a link that leads out");
  }
  return sums;
}

/** Adds to `outgoing` each of these folders that would have nothing left in it. */
function addEmptiedFolders(outgoing: Set<string>, folders: ReadonlySet<string>, found: Kinds): void {
  const inUse = new Set<string>();
  for (const [name, kind] of [...found].toReversed()) {
    if (kind === "folder" && folders.has(name) && !inUse.has(name)) outgoing.add(name);
    if (!outgoing.has(name) && !isLitter(basename(name))) inUse.add(dirname(name));
  }
}

/** Throws if something that slash did not write lies where an item goes. `shown` is the folder as users see it. */
export function* compareFolder({ top, items, wanted, recorded }: CopyFolder, shown: string): Asking<FolderComparison> {
  // With no record, the files that the original has too are the only ones known to be the copy's.
  const written = recorded ?? wanted;
  const wantedFolders = foldersOf(wanted.keys());
  for (const { kind, name } of items) if (kind === "folder") wantedFolders.add(name);
  const writtenFolders = foldersOf(written.keys());
  const found = yield* walk(top, new Set([...wantedFolders, ...writtenFolders]));
  const sums = yield* sumsIn(top, new Set([...written.keys(), ...wanted.keys()]), found);
  const isAsWanted = (name: string) => sums.get(name) === wanted.get(name);

  const outgoing = new Set([...sums.keys()].filter((name) => written.has(name) || isAsWanted(name)));
  addEmptiedFolders(outgoing, new Set([...writtenFolders].filter((name) => !wantedFolders.has(name))), found);
  for (const name of [...wantedFolders, ...wanted.keys()]) {
    const isFree = !found.has(name) || outgoing.has(name) || (wantedFolders.has(name) && found.get(name) === "folder");
    if (!isFree) throw new Failure(`${shown}/${name} is in the way, and slash did not write it; move it or remove it`);
  }
  return {
    isSame: [...written.keys(), ...wanted.keys()].every(isAsWanted),
    isEdited: [...written].some(([name, sum]) => sums.get(name) !== sum && !isAsWanted(name)),
    outgoing: [...outgoing],
  };
}
