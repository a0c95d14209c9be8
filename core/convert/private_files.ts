// Tells which files in a skill's folder belong to one machine, and may hold secrets.
import { basename, join } from "node:path";
import { ancestors, isHiddenName, isInside, relativePath } from "../base/paths.ts";
import { askGit, type Asking, inspect, lazy } from "../base/questions.ts";
import { SKILL_FILE_NAME } from "../collection/folder_tree.ts";

const ignoreFiles = lazy(() => import("../workspace/ignore_files.ts"));

/** Something in a skill's folder. Its `name` is its path from there. */
export interface Found {
  readonly name: string;
  readonly kind: string;
}

const ENV_FILE = /^\.env(\.|$)/;
const SAMPLE_FILE = /\.(example|sample|template|dist)$/;
/** A folder that no ignore rule is likely to name. */
const NEUTRAL_FOLDER = "folder-of-a-skill";

function isEnvFile({ name }: Found): boolean {
  return ENV_FILE.test(basename(name)) && !SAMPLE_FILE.test(name);
}

/** Whether it is hidden or lies in a hidden folder, and is no sample such as `.env.example`. */
function isHidden({ name, kind }: Found): boolean {
  const isSample = kind === "file" && SAMPLE_FILE.test(name);
  return !isSample && name.split("/").some(isHiddenName);
}

/** The hidden names that git does not track, and so all of them where git cannot tell. */
function* hiddenAndUntracked(found: readonly Found[], top: string): Asking<string[]> {
  const hidden = found.filter(isHidden).map(({ name }) => name);
  if (!hidden.length) return [];
  // Git is asked in the skill's folder, which may belong to another repository than the project's.
  const files = (yield* askGit({ query: "tracked", project: top, paths: ["."] })) ?? [];
  const tracked = new Set(files.flatMap((file) => ancestors(join(top, file))));
  return hidden.filter((name) => !tracked.has(join(top, name)));
}

/** The names that git ignores. Null if git cannot tell, as when it ignores the whole skill. */
function* ignoredByGit(found: readonly Found[], top: string, project: string): Asking<string[] | null> {
  if (!isInside(project, top) || !(yield* inspect(join(project, ".git")))) return null;
  const names = [SKILL_FILE_NAME, ...found.map(({ name }) => name)];
  const paths = names.map((name) => relativePath(project, join(top, name)));
  const answer = yield* askGit({ query: "ignored", project, paths });
  const ignored = answer?.map((path) => relativePath(top, join(project, path)));
  return ignored && !ignored.includes(SKILL_FILE_NAME) ? ignored : null;
}

/** The names that the `.gitignore` files from `root` down would ignore in `folder`. Null if they ignore the skill. */
function* ignoredByRules(found: readonly Found[], folder: string, root: string): Asking<string[] | null> {
  const { gitIgnoreRules } = yield* ignoreFiles();
  const isIgnored = yield* gitIgnoreRules(root);
  if (yield* isIgnored(join(folder, SKILL_FILE_NAME), false)) return null;
  const ignored: string[] = [];
  for (const { name, kind } of found) {
    if (yield* isIgnored(join(folder, name), kind === "folder")) ignored.push(name);
  }
  return ignored;
}

/** People often ignore a host's whole folder. A rule such as `*.pem` still says what is private in it. */
function* ignoredWithoutGit(found: readonly Found[], top: string, project: string): Asking<string[]> {
  const bySkill = (yield* ignoredByRules(found, top, top)) ?? [];
  if (!isInside(project, top)) return bySkill;
  const inPlace = yield* ignoredByRules(found, top, project);
  const byProject = inPlace ?? (yield* ignoredByRules(found, join(project, NEUTRAL_FOLDER), project));
  return bySkill.concat(byProject ?? []);
}

/** Among things found in the skill's folder `top`, the names of `.env` files, and of what is ignored or hidden. */
export function* privateAmong(found: readonly Found[], top: string, project: string): Asking<Set<string>> {
  if (!found.length) return new Set();
  const ignored = (yield* ignoredByGit(found, top, project)) ?? (yield* ignoredWithoutGit(found, top, project));
  const envFiles = found.filter(isEnvFile).map(({ name }) => name);
  return new Set(ignored.concat(envFiles, yield* hiddenAndUntracked(found, top)));
}
