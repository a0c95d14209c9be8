import { join, sep } from "node:path";
import { type Asking, inspect, list, type PathInfo } from "../base/questions.ts";
import { nameKey } from "../model/command.ts";
import type { Layout } from "../model/place.ts";

/** A file that may hold a command. */
export interface Candidate extends PathInfo {
  readonly path: string;
  /** What its path calls it. */
  readonly name: string;
}

function nameFor({ suffix, nameOf }: Layout, relative: string): string | null {
  const stem = relative.slice(0, -suffix.length);
  // macOS leaves `._` files beside the real ones.
  if (!relative.endsWith(suffix) || /(^|\/)(\._[^/]*)?$/.test(stem)) return null;
  return nameOf ? nameOf(stem) : stem;
}

/**
 * Every command file below a folder, by path. `mayEnter` is asked about each folder that a link leads to.
 * Loops are skipped, and a maze of links is cut short.
 */
export function* filesIn(
  path: string,
  real: string,
  layout: Layout,
  mayEnter: (path: string, real: string) => Asking<boolean>,
): Asking<Candidate[]> {
  const files: Candidate[] = [];
  const depthOfFiles = layout.suffix.split("/").length - 1;
  const folders = [{ path, real, relative: "", depth: 0, above: [real] }];
  const linked = new Map<string, number>();
  for (const folder of folders) {
    for (const entry of yield* list(folder.path)) {
      const [path, relative] = [folder.path + sep + entry.name, folder.relative + entry.name];
      const found: PathInfo | null = entry.kind === "link"
        ? yield* inspect(path)
        : { kind: entry.kind, real: folder.real + sep + entry.name };
      if (!found) continue;
      if (found.kind !== "folder") {
        const name = folder.depth >= depthOfFiles ? nameFor(layout, relative) : null;
        if (name) files.push({ path, real: found.real, kind: found.kind, name });
        continue;
      }
      const isJunk = entry.name === ".git" || entry.name === "node_modules";
      if (isJunk || (!layout.nested && folder.depth >= depthOfFiles)) continue;
      if (entry.kind === "link") {
        const visits = linked.get(found.real) ?? 0;
        const isLoop = folder.above.some((above) => (above + sep).startsWith(found.real + sep));
        if (isLoop || visits >= MOST_VISITS || !(yield* mayEnter(path, found.real))) continue;
        linked.set(found.real, visits + 1);
      }
      const above = [...folder.above, found.real];
      folders.push({ path, real: found.real, relative: `${relative}/`, depth: folder.depth + 1, above });
    }
  }
  return files;
}

/** A few links may lead to one folder, each giving it a name. */
const MOST_VISITS = 4;

/** The files whose path spells `name`, without listing the folder. Each `/` in the name may be a `:` on disk. */
export function* filesNamed(folder: string, layout: Layout, name: string): Asking<Candidate[]> {
  const parts = nameKey(name).split("/");
  if (parts.some((part) => /^\.{0,2}$|[\\\0]/.test(part)) || parts.length > 32) return [];
  const files: Candidate[] = [];
  const starts = [{ relative: "", from: 0 }];
  for (const { relative, from } of starts) {
    const file = relative + parts.slice(from).join(":") + layout.suffix;
    const [found, name] = [yield* inspect(join(folder, file)), nameFor(layout, file)];
    if (found && found.kind !== "folder" && name) files.push({ ...found, path: join(folder, file), name });
    for (let to = from + 1; layout.nested && to < parts.length; to++) {
      const below = `${relative}${parts.slice(from, to).join(":")}/`;
      if (yield* inspect(join(folder, below))) starts.push({ relative: below, from: to });
    }
  }
  return files;
}
