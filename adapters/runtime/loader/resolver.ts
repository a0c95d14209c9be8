import { builtinModules } from "node:module";
import { dirname, join } from "node:path";
import { isInNodeModules } from "../../../core/base/paths.ts";
import { inspectPath } from "../../fs/files.ts";
import { LocatedError } from "../error_location.ts";
import { recordFingerprint } from "./loaded_modules.ts";
import { isPath, resolvePath } from "./resolve_path.ts";

/** `bun`, or a module such as `bun:sqlite`. */
const BUN_MODULE = /^bun(:|$)/;
/** A specifier whose last part is `.` or `..`. */
const ENDS_IN_DOTS = /(^|\/)\.\.?$/;

/** If such a file is created later, the import will mean another file, so its absence is recorded. */
function recordMissingFile(path: string): void {
  if (!isInNodeModules(path)) recordFingerprint(path);
}

/** A specifier such as `punycode/` asks for the installed package that has the name of one of Node's modules. */
function isBuiltInWithSlash(specifier: string): boolean {
  return specifier.endsWith("/") && builtinModules.includes(specifier.slice(0, -1));
}

/** Finds the files that imports name, and remembers them. */
export class Resolver {
  /** It is undefined until `loadPackageSupport` has been awaited. Until then, no package is found. */
  packageSupport: typeof import("./package_support.ts") | undefined;
  readonly #resolved = new Map<string, string>();

  async loadPackageSupport(): Promise<void> {
    this.packageSupport ??= await import("./package_support.ts");
  }

  /** The real path of the file that an import names, or null. `isRequire` chooses between a package's `exports`. */
  resolve(specifier: string, importer: string, isRequire: boolean): string | null {
    if (BUN_MODULE.test(specifier)) return null;
    const key = `${isRequire} ${dirname(importer)} ${specifier}`;
    const known = this.#resolved.get(key);
    if (known) return known;

    const path = this.#search(specifier, importer, isRequire);
    const found = path ? inspectPath(path) : null;
    if (!found) return null;
    this.#resolved.set(key, found.real);
    return found.real;
  }

  #search(specifier: string, importer: string, isRequire: boolean): string | null {
    const file = isPath(specifier) ? resolvePath(specifier, importer, recordMissingFile) : null;
    if (file || ENDS_IN_DOTS.test(specifier)) return file;
    if (isBuiltInWithSlash(specifier)) return this.#searchNamesake(specifier, importer);
    return this.packageSupport?.resolvePackage(specifier, importer, isRequire) ?? null;
  }

  /** The library drops the final slash and finds Node's module, so the package is found by its manifest. */
  #searchNamesake(specifier: string, importer: string): string | null {
    const manifest = this.packageSupport?.resolvePackage(`${specifier}package.json`, importer, true);
    if (!manifest) return null;
    const { main = "index" } = JSON.parse(Deno.readTextFileSync(manifest));
    return resolvePath(join(dirname(manifest), main), manifest, recordMissingFile);
  }
}

function lineOfImport(specifier: string, importer: string): number {
  const source = inspectPath(importer)?.kind === "file" ? Deno.readTextFileSync(importer) : "";
  const offset = Math.max(0, source.indexOf(`"${specifier}"`), source.indexOf(`'${specifier}'`));
  return source.slice(0, offset).split("\n").length;
}

function hintFor(specifier: string): string {
  if (isPath(specifier)) return "";
  return specifier.startsWith("bun:") ? ", which only Bun has" : " (is it installed?)";
}

/** The error for an import that names nothing. It points to the line on which the specifier is written. */
export function moduleNotFound(specifier: string, importer: string): LocatedError {
  const message = `cannot find the module "${specifier}"${hintFor(specifier)}`;
  return new LocatedError(message, importer, lineOfImport(specifier, importer));
}
