// Says what git ignores. Where git is missing, fails or refuses the repository, the ignore files are read directly.
import { basename, dirname, join } from "node:path";
import { isInside, relativePath } from "../base/paths.ts";
import { askGit, type Asking, inspect, lazy, type PathInfo } from "../base/questions.ts";
import type { TreeEntry } from "./walk.ts";

const ignoreFiles = lazy(() => import("./ignore_files.ts"));

/** A folder that no ignore rule is likely to name. */
const NEUTRAL_FOLDER = "folder-of-a-skill";

export function* isRepository(project: string): Asking<boolean> {
  return (yield* inspect(join(project, ".git"))) !== null;
}

/** On macOS git matches its rules with the composed form of a name, in whichever form the file was saved. */
function formsOf(project: string, real: string): string[] {
  const saved = relativePath(project, real);
  return [...new Set([saved, saved.normalize()])];
}

/** Null if git cannot tell. */
function* ignoredByGit(project: string, found: readonly PathInfo[]): Asking<string[] | null> {
  const paths = found.flatMap(({ real }) => formsOf(project, real));
  const answer = yield* askGit({ query: "ignored", project, paths });
  if (!answer) return null;
  const ignored = new Set(answer);
  return found.map(({ real }) => real).filter((real) => formsOf(project, real).some((form) => ignored.has(form)));
}

function* ignoredByFiles(project: string, found: readonly PathInfo[]): Asking<string[]> {
  const { gitIgnoreRules } = yield* ignoreFiles();
  const isIgnored = yield* gitIgnoreRules(project);
  const ignored: string[] = [];
  for (const { real, kind } of found) {
    for (const form of formsOf(project, real)) {
      if (!(yield* isIgnored(join(project, form), kind === "folder"))) continue;
      ignored.push(real);
      break;
    }
  }
  return ignored;
}

/** Those of some paths inside the project that git ignores. There are none if the project is no repository. */
export function* ignoredAmong(project: string, found: readonly PathInfo[]): Asking<string[]> {
  if (!found.length || !(yield* isRepository(project))) return [];
  return (yield* ignoredByGit(project, found)) ?? (yield* ignoredByFiles(project, found));
}

/**
 * The relative paths of those entries in the folder of `mainFile` that are ignored on their own account. People often
 * ignore a host's whole folder, and a rule such as `*.pem` still says what is private there.
 */
export function* ignoredBeside(mainFile: string, entries: readonly TreeEntry[], project: string): Asking<string[]> {
  /** What would be ignored if the entries lay in `folder`. Null if the main file would be ignored too. */
  function* ignoredIn(folder: string, root: string, judge: typeof ignoredByGit): Asking<string[] | null> {
    const main = join(folder, basename(mainFile));
    const found = entries.map(({ relative, kind }): PathInfo => (
      { real: join(folder, relative), kind: kind === "link" ? "file" : kind }
    ));
    const ignored = yield* judge(root, [{ real: main, kind: "file" }, ...found]);
    return ignored && !ignored.includes(main) ? ignored.map((path) => relativePath(folder, path)) : null;
  }

  const top = dirname(mainFile);
  const isInProject = isInside(project, top);
  const byGit = isInProject && (yield* isRepository(project)) && (yield* ignoredIn(top, project, ignoredByGit));
  if (byGit) return byGit;
  const byOwnFiles = (yield* ignoredIn(top, top, ignoredByFiles)) ?? [];
  if (!isInProject) return byOwnFiles;
  const byProject = (yield* ignoredIn(top, project, ignoredByFiles)) ??
    (yield* ignoredIn(join(project, NEUTRAL_FOLDER), project, ignoredByFiles));
  return byOwnFiles.concat(byProject ?? []);
}
