import { basename, dirname } from "node:path";
import { collect, memoized } from "../../base/collect.ts";
import { ancestors, isInside } from "../../base/paths.ts";
import { type Asking, lazy, list } from "../../base/questions.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import type { IsIgnored } from "../../workspace/ignore_files.ts";

const ignoreFiles = lazy(() => import("../../workspace/ignore_files.ts"));

const IGNORE_FILES = [".gitignore", ".ignore", ".fdignore"];

/** Says why pi's search of a folder does not find a file, or gives null for a file that it finds. */
export type PassedOver = (file: string) => Asking<string | null>;

/** pi obeys the ignore files in a folder that it searches, and does not look for skills inside a skill. */
export function passedOverIn(top: string): PassedOver {
  const namesIn = memoized(function* (folder: string) {
    return (yield* list(folder)).map(({ name }) => name);
  });
  let isIgnored: IsIgnored | undefined;

  return function* (file) {
    const folders = ancestors(dirname(file)).filter((folder) => isInside(top, folder));
    const outerNames = yield* collect<string, string>(folders.slice(1), namesIn);
    if (basename(file) === SKILL_FILE_NAME && outerNames.includes(SKILL_FILE_NAME)) {
      return "it lies inside another skill";
    }
    const names = [...outerNames, ...yield* namesIn(dirname(file))];
    if (!names.some((name) => IGNORE_FILES.includes(name))) return null;
    isIgnored ??= (yield* ignoreFiles()).ignoreRules(top, IGNORE_FILES);
    return (yield* isIgnored(file, false)) ? "an ignore file in its folder names it" : null;
  };
}
