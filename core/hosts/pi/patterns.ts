// The lists in pi's settings and manifests. Beside paths they hold patterns: a glob keeps only what it matches, `!GLOB`
// leaves files out, `+PATH` brings one back, and `-PATH` leaves one out whatever else is said.
import { basename, dirname } from "node:path";
import { relativePath, resolvePath, withSlashes } from "../../base/paths.ts";
import { type Asking, lazy } from "../../base/questions.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";

const globLibrary = lazy(() => import("picomatch"));

/** Says whether a file matches. */
export type FileTest = (path: string) => boolean;

/** Where the relative paths and the `~/` of a list start. */
export interface Bases {
  readonly folder: string;
  readonly home: string;
}

export function isOverride(item: string): boolean {
  return /^[!+-]/.test(item);
}

export function isGlob(item: string): boolean {
  return /[*?]/.test(item);
}

/** A skill can be named by its folder too. */
function pathsOf(file: string): string[] {
  return basename(file) === SKILL_FILE_NAME ? [file, dirname(file)] : [file];
}

/** A test of one text against a glob. */
export function* globTest(glob: string): Asking<FileTest> {
  return glob ? (yield* globLibrary()).default(glob) : () => false;
}

/** A test for the files that one pattern names, whatever its sign says of them. */
export function* namedBy(pattern: string, { folder, home }: Bases): Asking<FileTest> {
  const text = isOverride(pattern) ? pattern.slice(1) : pattern;
  if (/^[+-]/.test(pattern)) return (file) => pathsOf(file).includes(resolvePath(folder, text, home));
  const matches = yield* globTest(text.startsWith("~/") ? withSlashes(resolvePath(folder, text, home)) : text);
  const spellings = (path: string) => [relativePath(folder, path), basename(path), withSlashes(path)];
  return (file) => pathsOf(file).flatMap(spellings).some((spelling) => matches(spelling));
}

/** A test for the files that a list of patterns leaves switched on. */
export function* keptBy(patterns: readonly string[], bases: Bases): Asking<FileTest> {
  const bySign = new Map<string, FileTest[]>(["", "!", "+", "-"].map((sign) => [sign, []]));
  for (const pattern of patterns) {
    bySign.get(isOverride(pattern) ? pattern[0]! : "")!.push(yield* namedBy(pattern, bases));
  }
  return (file) => {
    const isNamed = (sign: string) => bySign.get(sign)!.some((test) => test(file));
    const isIncluded = !bySign.get("")!.length || isNamed("");
    return !isNamed("-") && (isNamed("+") || (isIncluded && !isNamed("!")));
  };
}
