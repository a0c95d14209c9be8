// Tells how names are spelt on disk. Some disks find a file in any letter case and Unicode form, and others only as it
// was saved. A folder may be large, so it is listed only where a look at single paths cannot tell.
import { basename, dirname } from "node:path";
import { ancestors, below } from "../base/paths.ts";
import { type Asking, type FolderEntry, inspect, tryList } from "../base/questions.ts";
import { closestSpelling, inOtherCase, isAscii, isSameText, otherSpellings } from "../base/spelling.ts";

/** Each listing's names by their composed form, since a conversion asks about one folder for each of its files. */
const indexes = new WeakMap<readonly FolderEntry[], Map<string, string[]>>();

function* entriesIn(folder: string): Asking<readonly FolderEntry[]> {
  const listing = yield* tryList(folder);
  return "entries" in listing ? listing.entries : [];
}

/** The names in a folder's listing that differ from this one at most in their Unicode form. */
function* listedForms(folder: string, name: string): Asking<string[]> {
  const entries = yield* entriesIn(folder);
  if (!indexes.has(entries)) {
    indexes.set(entries, Map.groupBy(entries.map((entry) => entry.name), (each) => each.normalize()));
  }
  return indexes.get(entries)!.get(name.normalize()) ?? [];
}

/** Whether a path leads somewhere, and its last name was saved in just this spelling. */
export function* existsAsSpelt(path: string): Asking<boolean> {
  const found = yield* inspect(path);
  if (!found) return false;
  const [folder, name] = [dirname(path), basename(path)];
  if (found.real === path) return true;
  const unlinked = below((yield* inspect(folder))?.real ?? folder, name);
  if (isSameText(found.real, unlinked)) return found.real === unlinked;
  // The path is a link, or has another letter case.
  for (const other of otherSpellings(name)) {
    if (yield* inspect(below(folder, other))) return (yield* listedForms(folder, name)).includes(name);
  }
  return true;
}

/** The names in a folder that are this one in some Unicode form, in the order of a listing. Letter case counts. */
function* formsIn(folder: string, name: string): Asking<string[]> {
  const forms: string[] = [];
  for (const form of new Set([name.normalize("NFD"), name.normalize("NFC")])) {
    if (yield* existsAsSpelt(below(folder, form))) forms.push(form);
  }
  // A name may be saved in neither form, as when only one of its two accents is composed.
  return forms.length || isAscii(name) ? forms : yield* listedForms(folder, name);
}

/** The saved spellings of a relative path below a folder, in any Unicode form. Letter case counts on every disk. */
export function* savedForms(folder: string, relative: string): Asking<string[]> {
  if (isAscii(relative) && !(yield* inspect(below(folder, relative)))) return [];
  let paths = [""];
  for (const name of relative.split("/")) {
    const longer: string[] = [];
    for (const path of paths) {
      for (const form of yield* formsIn(below(folder, path), name)) longer.push(path ? `${path}/${form}` : form);
    }
    paths = longer;
  }
  return paths;
}

/**
 * An absolute path with each name that exists spelt as it was saved: in its Unicode form, and also in its letter case
 * where the disk ignores that. Links stay as they are.
 */
export function* asSaved(path: string): Asking<string> {
  if (dirname(path) === path || (yield* inspect(path))?.real === path) return path;
  const folder = yield* asSaved(dirname(path));
  const name = basename(path);
  const given = below(folder, name);
  if (yield* existsAsSpelt(given)) return given;
  const [form] = yield* formsIn(folder, name);
  if (form || !(yield* inspect(given))) return below(folder, form ?? name);
  return below(folder, closestSpelling(name, (yield* entriesIn(folder)).map((entry) => entry.name)));
}

/** The same as `asSaved` for the Unicode form alone, which git may change between one checkout and another. */
export function* inSavedForm(path: string): Asking<string> {
  if (isAscii(path) || dirname(path) === path || (yield* inspect(path))?.real === path) return path;
  const folder = yield* inSavedForm(dirname(path));
  const forms = yield* formsIn(folder, basename(path));
  return below(folder, forms.includes(basename(path)) ? basename(path) : forms[0] ?? basename(path));
}

/** Whether names in a folder ignore letter case. For a folder that is missing or empty, the one above it tells. */
export function* ignoresCase(folder: string): Asking<boolean> {
  for (const each of ancestors(folder)) {
    const sample = (yield* entriesIn(each)).find(({ name, kind }) => kind !== "link" && inOtherCase(name) !== name);
    if (!sample) continue;
    const other = below(each, inOtherCase(sample.name));
    return (yield* inspect(other)) !== null && !(yield* existsAsSpelt(other));
  }
  return false;
}
