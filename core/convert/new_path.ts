// Where a disk ignores letter case, `Review.md` and `review.md` are one file, though they hold two commands.
import { dirname, sep } from "node:path";
import { Failure } from "../base/failure.ts";
import { below, isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { foldName, isAscii, isSameText } from "../base/spelling.ts";
import type { Place } from "../model/place.ts";
import { asSaved, ignoresCase, inSavedForm } from "../workspace/saved_names.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";

/** A file that is about to be written. */
interface NewFile {
  readonly place: Place;
  readonly path: string;
}

/** The file's path, and before it those of the folders that are a part of its command's name. */
function namedPaths({ place, path }: NewFile): string[] {
  const top = isInside(place.path, path) ? place.path : dirname(path);
  const paths: string[] = [];
  for (let each = path; each !== top && isInside(top, each); each = dirname(each)) paths.unshift(each);
  return paths;
}

/** A path that a new file needs, and the other spelling that has taken it. */
export interface CaseClash {
  readonly wanted: string;
  readonly taken: string;
}

export function describeCaseClash({ wanted, taken }: CaseClash, { trustScope }: Place, workspace: Workspace): string {
  const [first, second] = [wanted, taken].map((path) => showPath(workspace, trustScope, path));
  return `this disk ignores letter case, so ${first} cannot lie beside ${second}; rename one of them`;
}

/** What is on the disk already, in another letter case, at a new file's path or on the way there. */
export function* caseClashOnDisk(file: NewFile): Asking<CaseClash | null> {
  const named = namedPaths(file);
  // A name in ASCII has one Unicode form, so nothing can clash with a path that leads nowhere from its first name on.
  if (named[0] && isAscii(file.path) && !(yield* inspect(named[0]))) return null;
  const saved = (yield* asSaved(file.path)).split(sep);
  for (const wanted of named) {
    const name = saved[wanted.split(sep).length - 1]!;
    const folder = dirname(wanted);
    if (!isSameText(name, relativePath(folder, wanted))) return { wanted, taken: below(folder, name) };
  }
  return null;
}

/** The path at which to write a new file, in the Unicode form of what is there. Throws for a clash of letter case. */
export function* pathToWrite(file: NewFile, workspace: Workspace): Asking<string> {
  const clash = yield* caseClashOnDisk(file);
  if (clash) throw new Failure(describeCaseClash(clash, file.place, workspace));
  return yield* inSavedForm(file.path);
}

/** The paths that one conversion is going to write. */
export class PlannedPaths {
  /** By `foldName`. */
  readonly #paths = new Map<string, string>();

  add(file: NewFile): void {
    for (const path of namedPaths(file)) this.#paths.set(foldName(path), path);
  }

  /** What is planned already, in another letter case, at a new file's path or on the way there. */
  *caseClash(file: NewFile): Asking<CaseClash | null> {
    for (const wanted of namedPaths(file)) {
      const taken = this.#paths.get(foldName(wanted)) ?? wanted;
      if (!isSameText(taken, wanted) && (yield* ignoresCase(dirname(wanted)))) return { wanted, taken };
    }
    return null;
  }
}
