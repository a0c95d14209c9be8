// Where a disk ignores letter case or Unicode form, many paths lead to one file. Trust and the guards compare paths, so
// they need the one that was saved. macOS and Windows give that one, and Linux gives back what it was asked for.
import { basename, dirname } from "node:path";
import { below } from "../../core/base/paths.ts";
import { closestSpelling, isAscii, otherSpellings } from "../../core/base/spelling.ts";

/** What has been learnt of how names are saved. It is valid for as long as no file is written. */
export class Spellings {
  /** The names in the folders that had to be listed. */
  readonly listings = new Map<string, Set<string>>();
  /** The saved spelling of each path so far. */
  readonly saved = new Map<string, string>();
}

/** The folders in which the system has shown that it spells ASCII names as they were saved. */
const exactFolders = new Set<string>();

function resolved(path: string): string | null {
  try {
    // Most of these paths lead nowhere, which one system call can tell. To resolve a path takes one for each name in it.
    Deno.lstatSync(path);
    return Deno.realPathSync(path);
  } catch {
    return null;
  }
}

/** Whether the system would resolve this path's last name in another spelling too, and leave that spelling as it is. */
export function hasOtherSpellings(real: string): boolean {
  const [folder, name] = [dirname(real), basename(real)];
  if (isAscii(name) && exactFolders.has(folder)) return false;
  const others = otherSpellings(name).map((other) => resolved(below(folder, other)));
  if (others.some((other) => other !== null && other !== real)) return true;
  if (isAscii(name) && others.length) exactFolders.add(folder);
  return false;
}

function namesIn(folder: string): Set<string> {
  try {
    return new Set(Array.from(Deno.readDirSync(folder), ({ name }) => name));
  } catch {
    return new Set();
  }
}

function savedName(folder: string, name: string, { listings }: Spellings): string {
  if (!hasOtherSpellings(below(folder, name))) return name;
  const saved = listings.get(folder) ?? namesIn(folder);
  listings.set(folder, saved);
  return saved.has(name) ? name : closestSpelling(name, [...saved]);
}

/** A path with each name spelt as it was saved. A folder is listed only where nothing else can tell. */
function savedSpelling(real: string, spellings = new Spellings()): string {
  const known = spellings.saved.get(real);
  if (known) return known;
  const parent = dirname(real);
  if (parent === real) return real;
  const folder = savedSpelling(parent, spellings);
  const saved = below(folder, savedName(folder, basename(real), spellings));
  spellings.saved.set(real, saved);
  return saved;
}

/** A path with its links resolved, and each name spelt as it was saved. Throws if the path leads nowhere. */
export function realPath(path: string, spellings?: Spellings): string {
  return savedSpelling(Deno.realPathSync(path), spellings);
}

/** A path that was stored earlier, with each name spelt as it is saved now. One that leads nowhere stays as it is. */
export function respelt(path: string): string {
  return resolved(path) ? savedSpelling(path) : path;
}
