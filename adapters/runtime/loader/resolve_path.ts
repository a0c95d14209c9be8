import { dirname, isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isInNodeModules } from "../../../core/base/paths.ts";
import { inspectPath } from "../../fs/files.ts";

const SOURCE_EXTENSIONS = [".tsx", ".ts", ".jsx", ".mts", ".cts"];
const RUNTIME_EXTENSIONS = [".js", ".mjs", ".cjs", ".json"];
/** `.`, `..`, or the start of a relative path or of a file URL. */
const RELATIVE_OR_URL = /^(\.\.?(\/|$)|file:)/;
/** A specifier that ends in `/`, `.` or `..` can only name a folder. */
const FOLDER_ONLY = /(^|\/)\.{0,2}$/;

/** Whether an import names a file or folder, as opposed to a package. */
export function isPath(specifier: string): boolean {
  return RELATIVE_OR_URL.test(specifier) || isAbsolute(specifier);
}

/** TypeScript lets `./a.js` stand for `./a.ts` or `./a.tsx`. */
function typeScriptTwins(path: string): string[] {
  if (!/\.[cm]?jsx?$/.test(path)) return [];
  return [path.replace(/js(x?)$/, "ts$1"), path.replace(/js$/, "tsx")];
}

/** The files that a specifier may mean, in the order in which Bun tries them. */
function candidatesFor(specifier: string, importer: string): string[] {
  const path = specifier.startsWith("file:") ? fileURLToPath(specifier) : resolve(dirname(importer), specifier);
  // An installed package's TypeScript is its source, and its JavaScript is what it runs.
  const extensions = isInNodeModules(importer)
    ? [...RUNTIME_EXTENSIONS, ...SOURCE_EXTENSIONS]
    : [...SOURCE_EXTENSIONS, ...RUNTIME_EXTENSIONS];
  const indexFiles = extensions.map((extension) => resolve(path, `index${extension}`));
  if (FOLDER_ONLY.test(specifier)) return indexFiles;
  return [path, ...typeScriptTwins(path), ...extensions.map((extension) => path + extension), ...indexFiles];
}

/** The file that an import by path names. `onMissing` is told of each file that would have won, had it existed. */
export function resolvePath(specifier: string, importer: string, onMissing: (path: string) => void): string | null {
  for (const path of candidatesFor(specifier, importer)) {
    const found = inspectPath(path);
    if (found?.kind === "file") return found.real;
    if (!found) onMissing(path);
  }
  return null;
}
