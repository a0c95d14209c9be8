import ignore, { type Ignore } from "ignore";
import { dirname, join } from "node:path";
import { ancestors, isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect, read } from "../base/questions.ts";

/** Says whether the ignore files exclude a path. */
export type IsIgnored = (path: string, isFolder: boolean) => Asking<boolean>;

/** Follows the ignore files with these names, such as `.gitignore`, in the project and in each folder below it. */
export function ignoreRules(project: string, fileNames: readonly string[]): IsIgnored {
  const byFolder = new Map<string, Ignore>();

  function* rulesIn(folder: string): Asking<Ignore> {
    const known = byFolder.get(folder);
    if (known) return known;
    const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(".git");
    for (const path of fileNames.map((name) => join(folder, name))) {
      if ((yield* inspect(path))?.kind !== "file") continue;
      const reading = yield* read(path);
      if ("text" in reading) rules.add(reading.text);
    }
    byFolder.set(folder, rules);
    return rules;
  }

  return function* (path, isFolder) {
    if (path === project) return false;
    // The nearest file that says anything about the path decides.
    const folders = ancestors(dirname(path)).filter((folder) => isInside(project, folder));
    for (const folder of folders) {
      const rules = yield* rulesIn(folder);
      const { ignored, unignored } = rules.test(relativePath(folder, path) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  };
}
