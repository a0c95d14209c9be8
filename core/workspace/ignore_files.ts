import ignore, { type Ignore } from "ignore";
import { dirname, join } from "node:path";
import { ancestors, isInside, relativePath } from "../base/paths.ts";
import { ask, type Asking, inspect, read, warn } from "../base/questions.ts";
import { sharedRecords } from "./worktree.ts";

/** Says whether the ignore files exclude a path. */
export type IsIgnored = (path: string, isFolder: boolean) => Asking<boolean>;

/** The patterns of an ignore file. One that cannot be read might name anything, so it is taken to name everything. */
function* patternsIn(path: string): Asking<string> {
  if ((yield* inspect(path))?.kind !== "file") return "";
  const reading = yield* read(path);
  if ("text" in reading) return reading.text;
  yield* warn(`${path} ${reading.problem}; until then, all that it could name counts as ignored`);
  return "*";
}

/** `filesOf` gives the ignore files whose patterns start in a folder. A later one overrides an earlier one. */
function followFiles(project: string, filesOf: (folder: string) => string[], ignoresCase: boolean): IsIgnored {
  const byFolder = new Map<string, Ignore>();
  const verdicts = new Map<string, boolean>();

  function* rulesIn(folder: string): Asking<Ignore> {
    const known = byFolder.get(folder);
    if (known) return known;
    const rules = ignore({ ignorecase: ignoresCase, allowRelativePaths: true }).add(".git");
    for (const path of filesOf(folder)) rules.add(yield* patternsIn(path));
    byFolder.set(folder, rules);
    return rules;
  }

  function* isFolderIgnored(folder: string): Asking<boolean> {
    if (!verdicts.has(folder)) verdicts.set(folder, yield* isIgnored(folder, true));
    return verdicts.get(folder)!;
  }

  function* isIgnored(path: string, isFolder: boolean): Asking<boolean> {
    if (path === project || !isInside(project, path)) return false;
    // No pattern can bring back what lies in an ignored folder.
    if (yield* isFolderIgnored(dirname(path))) return true;
    // The nearest file that says anything about the path decides.
    const folders = ancestors(dirname(path)).filter((folder) => isInside(project, folder));
    for (const folder of folders) {
      const rules = yield* rulesIn(folder);
      const { ignored, unignored } = rules.test(relativePath(folder, path) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  return isIgnored;
}

/** Follows the ignore files with these names, such as `.gitignore`, in the project and in each folder below it. */
export function ignoreRules(project: string, fileNames: readonly string[]): IsIgnored {
  return followFiles(project, (folder) => fileNames.map((name) => join(folder, name)), false);
}

/** Follows all that git would: the user's global ignore file, the repository's `info/exclude`, and each `.gitignore`. */
export function* gitIgnoreRules(project: string): Asking<IsIgnored> {
  const records = yield* sharedRecords(project);
  const { excludeFiles, ignoresCase } = yield* ask({ kind: "gitSettings", project, records });
  const filesOf = (folder: string) => [...folder === project ? excludeFiles : [], join(folder, ".gitignore")];
  return followFiles(project, filesOf, ignoresCase);
}
