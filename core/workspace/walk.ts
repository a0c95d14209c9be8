import { below } from "../base/paths.ts";
import { type Asking, type FolderEntry, inspect, list, type PathInfo } from "../base/questions.ts";

/** A file, folder or link that lies somewhere below the top of a walk. */
export interface TreeEntry extends FolderEntry {
  /** The absolute path, with links as they are written. */
  readonly path: string;
  /** The path from the top, with forward slashes. */
  readonly relative: string;
  /** What lies at the path once links are resolved. Null for a link that leads nowhere. */
  readonly target: PathInfo | null;
  /** The real paths of the folders that lead down to the entry, starting with the top. */
  readonly trail: readonly string[];
}

interface WalkOptions {
  /** Lists one folder. By default, a folder that cannot be listed gives a warning. */
  readonly listFolder?: (path: string) => Asking<readonly FolderEntry[]>;
  /** Chooses among all the entries at one depth, so that git can be asked about them together. */
  readonly keep?: (level: TreeEntry[]) => Asking<TreeEntry[]>;
  /** Whether to go into a folder or a link to one. By default no link is followed, and so there can be no loop. */
  readonly enters?: (entry: TreeEntry, folder: PathInfo) => boolean | Asking<boolean>;
}

/** Everything below a folder, level by level, so that each folder comes before what it holds. */
export function* walk(
  top: { readonly path: string; readonly real: string },
  { listFolder = list, keep, enters = ({ kind }) => kind === "folder" }: WalkOptions,
): Asking<TreeEntry[]> {
  const found: TreeEntry[] = [];
  let folders = [{ path: top.path, real: top.real, prefix: "", trail: [top.real] }];
  while (folders.length) {
    const level: TreeEntry[] = [];
    for (const { path: folder, real, prefix, trail } of folders) {
      for (const { name, kind } of yield* listFolder(folder)) {
        const path = below(folder, name);
        const target = kind === "link" ? yield* inspect(path) : { kind, real: below(real, name) };
        level.push({ name, kind, path, relative: prefix + name, target, trail });
      }
    }
    folders = [];
    for (const entry of keep ? yield* keep(level) : level) {
      found.push(entry);
      const { path, relative, target, trail } = entry;
      const verdict = target?.kind === "folder" && enters(entry, target);
      if (!target || !(typeof verdict === "boolean" ? verdict : yield* verdict)) continue;
      folders.push({ path, real: target.real, prefix: `${relative}/`, trail: [...trail, target.real] });
    }
  }
  return found;
}
