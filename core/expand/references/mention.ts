// Finds what a reference names on disk, and decides whether an argument may lead there.
import { isInGitBash, withDriveLetter } from "../../base/git_bash.ts";
import { isHiddenName, isInside, relativePath, resolvePath } from "../../base/paths.ts";
import { askGit, type Asking, inspect, isTrusted } from "../../base/questions.ts";
import { type LineRange, splitRange } from "../../template/reference_path.ts";
import type { Reference } from "../../template/template.ts";
import { inspectNamed } from "../../workspace/network_paths.ts";
import { hasCommonExtension } from "./file_extensions.ts";
import type { Located, PlanState } from "../steps.ts";
import { proseStarts } from "./trailing_prose.ts";

/** Stands for an argument in a mention's `pattern`. It is a NUL, which no path can hold. */
export const ARGUMENT = "\0";

const LONGEST_PATH = 4096;
/** The `src` of `src/a`, or the `~/src` of `~/src/a`. */
const FIRST_FOLDER = /^(?:~[\\/])?[^\\/]+(?=[\\/])/;
const HOME_VARIABLE = /^\$(?:HOME|\{HOME\})\//;

/** A reference with its placeholders filled. */
export interface Mention {
  readonly style: Reference["style"];
  /** The text that stays in the prompt if nothing is inserted. */
  readonly typed: string;
  /** The path, perhaps with a range of lines after it. */
  readonly path: string;
  /** The path as the template's author wrote it, with `ARGUMENT` in the place of each argument. */
  readonly pattern: string;
}

/** The result of looking a mention up. */
export interface MentionTarget {
  /** The mention's path without its range of lines. */
  readonly path: string;
  readonly lines: LineRange | null;
  readonly found: Located | null;
}

/** Whether an argument has a part in a mention's path. */
export function hasArgument({ pattern }: Mention): boolean {
  return pattern.includes(ARGUMENT);
}

/** Where a path is looked up, in order. One that starts with an argument is first tried where the user typed it. */
function searchFolders(pattern: string, { workspace, trustScope, template }: PlanState): Set<string> {
  const first = pattern.startsWith(ARGUMENT) ? workspace.cwd : template.referenceFolder;
  const usual = [trustScope.root, trustScope.project];
  return new Set(first ? [first, ...usual] : usual);
}

function* lookUp(path: string, pattern: string, state: PlanState): Asking<Located | null> {
  if (!path || path.length > LONGEST_PATH || path.includes("\0")) return null;
  const systemPath = isInGitBash(state.workspace) ? withDriveLetter(path) : path;
  for (const folder of searchFolders(pattern, state)) {
    const absolute = resolvePath(folder, systemPath, state.workspace.home);
    const found = yield* inspectNamed(state.trustScope, absolute);
    if (found) return { ...found, searchFolder: folder, path: absolute };
  }
  return null;
}

/** Splits a mention into its path and its range of lines, and looks the path up. */
export function* findTarget({ style, path, pattern }: Mention, state: PlanState): Asking<MentionTarget> {
  // A file may really have `#1` or `:2` at the end of its name, so the whole text is tried first.
  const exact = yield* lookUp(path, pattern, state);
  if (exact || style === "brace") return { path, lines: null, found: exact };
  const split = splitRange(path, style === "bracket");
  const found = split.path === path ? null : yield* lookUp(split.path, pattern, state);
  return { ...split, found };
}

/** `$HOME/` and `${HOME}/` are other spellings of `~/`. */
export function withTilde(mention: Mention): Mention {
  const { path, pattern } = mention;
  return { ...mention, path: path.replace(HOME_VARIABLE, "~/"), pattern: pattern.replace(HOME_VARIABLE, "~/") };
}

/**
 * Splits off the East Asian prose that follows a path with no space. The path is the longest that exists, or if none
 * does, the longest that ends as a file's name would.
 */
export function* splitProse(whole: Mention, state: PlanState): Asking<{ mention: Mention; prose: string }> {
  const unsplit = { mention: whole, prose: "" };
  const { style, path, typed } = whole;
  // A path in quotes or brackets ends where they do.
  const proses = style === "at" ? proseStarts(path).map((start) => path.slice(start)) : [];
  const splits = proses.filter((prose) => typed.endsWith(prose)).reverse().map((prose) => ({
    mention: { ...whole, path: path.slice(0, -prose.length), typed: typed.slice(0, -prose.length) },
    prose,
  }));
  if (!splits.length) return unsplit;
  const readings = [unsplit, ...splits];
  for (const reading of readings) {
    if ((yield* findTarget(reading.mention, state)).found) return reading;
  }
  return readings.find(({ mention }) => hasCommonExtension(mention.path)) ?? unsplit;
}

/** Chooses between two paths that an argument may mean. The second is chosen only if it alone exists. */
export function* likelierPath(first: string, second: string, state: PlanState): Asking<string> {
  for (const path of new Set([first, second])) {
    if (yield* lookUp(splitRange(path, false).path, ARGUMENT, state)) return path;
  }
  return first;
}

/** Whether a missing `@path` was probably meant as a file, unlike `@someone` or `@scope/package`. */
export function* looksLikePath(path: string, { pattern }: Mention, state: PlanState): Asking<boolean> {
  if (hasCommonExtension(path)) return true;
  const folder = FIRST_FOLDER.exec(path)?.[0];
  if (folder === undefined) return false;
  const found = yield* lookUp(folder, pattern, state);
  return found?.kind === "folder";
}

/** Whether the path goes through a hidden name that the author did not write, either as typed or by way of a link. */
function* reachesHidden({ pattern }: Mention, path: string, found: Located, state: PlanState): Asking<boolean> {
  const { project } = state.trustScope;
  // The folders before the first argument are the author's choice, hidden or not.
  const fixedPart = pattern.slice(0, pattern.lastIndexOf("/", pattern.indexOf(ARGUMENT)) + 1);
  const fixedFolder = yield* inspect(resolvePath(found.searchFolder, fixedPart, state.workspace.home));
  const start = fixedFolder && isInside(fixedFolder.real, found.real) ? fixedFolder.real : project;

  const realRest = relativePath(start, found.real);
  const typedRest = path.slice(isInside(project, path) ? project.length : fixedPart.length);
  const names = `${realRest}/${typedRest}`.split(/[\\/]/);
  const authorsNames = pattern.slice(fixedPart.length).split("/");
  return names.some((name) => isHiddenName(name) && !authorsNames.includes(name));
}

/** Whether an argument led out of the project, or to something hidden that the template does not itself name. */
export function* isOffLimits(mention: Mention, path: string, found: Located, state: PlanState): Asking<boolean> {
  if (!hasArgument(mention)) return false;
  const { project } = state.trustScope;
  if (!isInside(project, found.real)) return true;
  if (!(yield* reachesHidden(mention, path, found, state))) return false;
  // `@{folder}` reads all the files in a folder, which may be more than git tracks there.
  if (mention.style === "brace" && found.kind === "folder") return true;
  // A file that git tracks is no secret, unless an untrusted project put the file there to be named.
  if (!(yield* isTrusted(project))) return true;
  const tracked = yield* askGit({ query: "tracked", project, paths: [relativePath(project, found.real)] });
  return !tracked?.length;
}
