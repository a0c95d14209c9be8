// Finds the file that an import names, as Bun does. Deno's own resolver cannot stand in, because it looks in users'
// `node_modules` only in a mode in which slash could not find its own libraries.
import { builtinModules, createRequire } from "node:module";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { exports, imports, type Package } from "resolve.exports";
import { ancestors, isInNodeModules } from "../../../core/base/paths.ts";
import { inspectPath } from "../../fs/files.ts";
import { errorAt } from "../describe_error.ts";
import { fingerprints, recordFingerprint } from "./imported_files.ts";

const SOURCE_EXTENSIONS = [".tsx", ".ts", ".jsx", ".mts", ".cts"];
const RUNTIME_EXTENSIONS = [".js", ".mjs", ".cjs", ".json"];
/** `.`, `..`, or the start of a relative path. */
const RELATIVE = /^\.\.?(\/|$)/;
/** A specifier that ends in `/`, `.` or `..` can only name a folder. */
const FOLDER_ONLY = /(^|\/)\.{0,2}$/;
/** Captures a package's name, and the path within the package. */
const PACKAGE_SPECIFIER = /^((?:@[^/]+\/)?[^/]*)(.*)$/;

/** Whether an import names a file or folder, as opposed to a package. */
export function isPath(specifier: string): boolean {
  return RELATIVE.test(specifier) || isAbsolute(specifier) || specifier.startsWith("file:");
}

/** The `package.json` of a folder, or null if there is none that can be read. */
export function manifestOf(folder: string): Package | null {
  try {
    return JSON.parse(new TextDecoder().decode(Deno.readFileSync(join(folder, "package.json"))));
  } catch {
    return null;
  }
}

/** The files that a path may mean, in the order in which Bun tries them. */
function* candidatesFor(specifier: string, folder: string): Generator<string> {
  const path = resolve(folder, specifier);
  // An installed package's TypeScript is its source, and its JavaScript is what it runs.
  const extensions = isInNodeModules(path)
    ? [...RUNTIME_EXTENSIONS, ...SOURCE_EXTENSIONS]
    : [...SOURCE_EXTENSIONS, ...RUNTIME_EXTENSIONS];
  if (!FOLDER_ONLY.test(specifier)) {
    yield path;
    // TypeScript lets `./a.js` stand for `./a.ts` or `./a.tsx`.
    if (/\.[cm]?jsx?$/.test(path)) yield* [path.replace(/js(x?)$/, "ts$1"), path.replace(/js$/, "tsx")];
    yield* extensions.map((extension) => path + extension);
  }
  const main = manifestOf(path)?.main;
  if (typeof main === "string" && resolve(path, main) !== path) yield* candidatesFor(main, path);
  yield* extensions.map((extension) => join(path, `index${extension}`));
}

function findFile(specifier: string, folder: string): string | null {
  for (const path of candidatesFor(specifier, folder)) {
    const found = inspectPath(path);
    if (found?.kind === "file") return found.real;
    // If this file is created later, the import will mean another file.
    if (!found && !isInNodeModules(path)) recordFingerprint(path);
  }
  return null;
}

/** What a package's `exports` or `imports` gives for an entry. The library throws if there is nothing. */
function targetOf(lookUp: typeof exports, manifest: Package, entry: string, isRequire: boolean): string | undefined {
  try {
    return lookUp(manifest, entry, { require: isRequire })?.[0];
  } catch {
    return undefined;
  }
}

function findInPackage(folder: string, subpath: string, isRequire: boolean): string | null {
  const manifest = manifestOf(folder);
  const entry = `.${subpath}`;
  const target = manifest?.exports ? targetOf(exports, manifest, entry, isRequire) : entry;
  return target ? findFile(target, folder) : null;
}

/** The real path of the file that an import names, or null. `isRequire` chooses between a package's `exports`. */
export function resolveImport(specifier: string, importer: string, isRequire: boolean): string | null {
  if (specifier.startsWith("file:")) return findFile(fileURLToPath(specifier), "/");
  if (isPath(specifier)) return findFile(specifier, dirname(importer));

  const [, name = "", subpath = ""] = PACKAGE_SPECIFIER.exec(specifier) ?? [];
  for (const folder of ancestors(dirname(importer))) {
    const installed = join(folder, "node_modules", name);
    if (inspectPath(installed)) return findInPackage(installed, subpath, isRequire);
    // A package may import itself by its name, and may have private names that start with `#`.
    const manifest = manifestOf(folder);
    if (manifest?.name === name && manifest.exports) return findInPackage(folder, subpath, isRequire);
    if (manifest && specifier.startsWith("#")) {
      const target = targetOf(imports as typeof exports, manifest, specifier, isRequire);
      return target ? resolveImport(target, join(folder, "package.json"), isRequire) : null;
    }
  }
  return null;
}

/** An error that points to the line on which a specifier is written. */
export function importError(message: string, specifier: string, importer: string): Error {
  const source = importer in fingerprints ? Deno.readTextFileSync(importer) : "";
  const offset = Math.max(0, source.indexOf(`"${specifier}"`), source.indexOf(`'${specifier}'`));
  return errorAt(message, importer, source.slice(0, offset).split("\n").length);
}

/** The error for an import that names nothing. */
export function notFound(specifier: string, importer: string): Error {
  let hint = isPath(specifier) ? "" : " (is it installed?)";
  if (/^(npm|jsr|https?):/.test(specifier)) hint = ", and slash downloads nothing";
  if (specifier.startsWith("bun:")) hint = ", which only Bun has";
  const error = importError(`cannot find the module "${specifier}"${hint}`, specifier, importer);
  return Object.assign(error, { code: "MODULE_NOT_FOUND" });
}

/** What Bun has in `import.meta`. */
export function importMetaOf(path: string): object {
  const url = pathToFileURL(path).href;
  function resolveToUrl(specifier: string): string {
    if (builtinModules.includes(specifier.replace("node:", ""))) return specifier.replace(/^(node:)?/, "node:");
    const found = specifier.endsWith("/") ? null : resolveImport(specifier, path, false);
    if (found) return pathToFileURL(found).href;
    if (isPath(specifier)) return new URL(specifier, url).href;
    throw notFound(specifier, path);
  }
  const file = basename(path);
  const dir = dirname(path);
  const require = createRequire(url);
  return { url, path, filename: path, file, dir, dirname: dir, env: process.env, resolve: resolveToUrl, require };
}
