import { dirname, isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isInstalled } from "../../../core/base/paths.ts";
import { inspectPath } from "../../fs/files.ts";

const ENDINGS = [".tsx", ".ts", ".jsx", ".mts", ".cts", ".js", ".mjs", ".cjs", ".json"];

export function isPath(specifier: string): boolean {
  return /^(\.\.?(\/|$)|file:)/.test(specifier) || isAbsolute(specifier);
}

/** The files that a path may mean, in Bun's order: with no ending, a folder, or `.js` for TypeScript. */
function candidates(specifier: string, from: string): string[] {
  const path = specifier.startsWith("file:") ? fileURLToPath(specifier) : resolve(dirname(from), specifier);
  // A package's `.ts` is its source, not what it runs.
  const endings = isInstalled(from) ? ENDINGS.slice(5).concat(ENDINGS) : ENDINGS;
  const typed = /\.[cm]?jsx?$/.test(path) ? [path.replace(/js(x?)$/, "ts$1"), path.replace(/js$/, "tsx")] : [];
  const asFile = /(^|\/)\.{0,2}$/.test(specifier) ? [] : [path, ...typed, ...endings.map((ending) => path + ending)];
  return [...asFile, ...endings.map((ending) => resolve(path, `index${ending}`))];
}

/** The file that an import by path names. `onMiss` hears of each file that would have come first. */
export function resolveFile(specifier: string, from: string, onMiss: (path: string) => void): string | null {
  for (const path of candidates(specifier, from)) {
    const found = inspectPath(path);
    if (found?.kind === "file") return found.real;
    if (!found) onMiss(path);
  }
  return null;
}
