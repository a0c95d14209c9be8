import { join } from "node:path";
import { isInside } from "../../base/paths.ts";
import { type Asking, inspect, type PathInfo } from "../../base/questions.ts";
import { nameKey } from "../../model/command.ts";
import { deepestIn, holds, type Layout, suffixOf } from "../../model/place.ts";
import { savedForms } from "../../workspace/saved_names.ts";
import { type TreeEntry, walk } from "../../workspace/walk.ts";

/** A file that may hold a command. */
export interface Candidate extends PathInfo {
  readonly path: string;
  /** The name that the path gives to the command. */
  readonly name: string;
}

/** A few links may lead to one folder, each giving it a name. More than this is a maze, which is cut short. */
const MOST_VISITS = 4;
const MOST_NAME_PARTS = 32;
const NEVER_SEARCHED = new Set([".git", "node_modules"]);

/** The name of the command in a file, given the file's path below the top folder. Null if it holds none. */
export function nameFor(layout: Layout, relative: string): string | null {
  const { nameOf, prefix } = layout;
  const suffix = suffixOf(layout, relative);
  if (!suffix) return null;
  const stem = relative.slice(0, -suffix.length);
  // macOS leaves `._` files beside the real ones.
  if (/(^|\/)(\._[^/]*)?$/.test(stem)) return null;
  const name = nameOf ? nameOf(stem) : stem;
  return name && prefix ? `${prefix}:${name}` : name;
}

/** Every command file below a folder. `mayFollow` is asked about each link to a folder. Loops are skipped. */
export function* filesIn(
  top: Pick<Candidate, "path" | "real">,
  layout: Layout,
  mayFollow?: (path: string, target: PathInfo) => Asking<boolean>,
): Asking<Candidate[]> {
  const visits = new Map<string, number>();
  function* follows({ path, trail }: TreeEntry, folder: PathInfo): Asking<boolean> {
    const earlier = visits.get(folder.real) ?? 0;
    const leadsBackUp = trail.some((above) => isInside(folder.real, above));
    if (leadsBackUp || earlier >= MOST_VISITS || (mayFollow && !(yield* mayFollow(path, folder)))) return false;
    visits.set(folder.real, earlier + 1);
    return true;
  }
  function enters(entry: TreeEntry, folder: PathInfo): boolean | Asking<boolean> {
    const { name, kind, trail } = entry;
    if (trail.length > deepestIn(layout) || NEVER_SEARCHED.has(name) || layout.enters?.(name) === false) return false;
    return kind === "folder" || follows(entry, folder);
  }

  const files: Candidate[] = [];
  for (const { path, relative, target } of yield* walk(top, { enters })) {
    const name = nameFor(layout, relative);
    if (name && target && target.kind !== "folder") files.push({ ...target, path, name });
  }
  return files;
}

/** The parts of a name that its path spells. There are none if no file of this layout can have the name. */
function pathPartsOf(name: string, { prefix }: Layout): string[] {
  const key = nameKey(name);
  const start = prefix ? `${nameKey(prefix)}/` : "";
  const parts = key.slice(start.length).split("/");
  const couldLeaveFolder = parts.some((part) => /^\.{0,2}$|[\\\0]/.test(part));
  return !key.startsWith(start) || couldLeaveFolder || parts.length > MOST_NAME_PARTS ? [] : parts;
}

/**
 * The files whose path spells a name, found without listing the folder where possible. Each `/` in the name may be a
 * `:` on disk, so `a/b` may be `a/b.md` or `a:b.md`.
 */
export function* filesNamed(top: string, layout: Layout, name: string): Asking<Candidate[]> {
  const parts = pathPartsOf(name, layout);
  const files: Candidate[] = [];
  const folders = parts.length ? [{ relative: "", partsUsed: 0 }] : [];
  for (const { relative, partsUsed } of folders) {
    const folder = join(top, relative);
    for (const file of yield* savedForms(folder, parts.slice(partsUsed).join(":") + layout.suffix)) {
      const path = join(folder, file);
      const commandName = nameFor(layout, relative + file);
      const found = commandName && holds({ path: top, layout }, path) ? yield* inspect(path) : null;
      if (commandName && found && found.kind !== "folder") files.push({ ...found, path, name: commandName });
    }
    for (let end = partsUsed + 1; layout.nested && end < parts.length; end++) {
      for (const subfolder of yield* savedForms(folder, parts.slice(partsUsed, end).join(":"))) {
        folders.push({ relative: `${relative}${subfolder}/`, partsUsed: end });
      }
    }
  }
  return files;
}
