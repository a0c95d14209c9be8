import nodeModule, { builtinModules, createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { messageOf } from "../../../core/base/failure.ts";
import { isInstalled } from "../../../core/base/paths.ts";
import type { Surroundings } from "../../../core/model/plugin_protocol.ts";
import { inspectPath } from "../../fs/files.ts";
import { fingerprint } from "../fingerprint.ts";
import { PlacedError } from "./blame.ts";
import { compiledCache, type Runnable, toRunnable } from "./compiled.ts";
import { isPath, resolveFile } from "./resolver.ts";
import { SUPPLIED } from "./supplied.ts";

// Libraries compile and resolve; this file runs the result. That way every import is seen, for the list's cache, and a
// compiler loads only when a file has changed.

interface Module {
  exports: Record<string, unknown>;
}

/** A fingerprint of every file that was imported or looked for, by path. */
export const imported: Record<string, string> = {};

const modules = new Map<string, Module>();
const supplied = new Map<string, object>();
const located = new Map<string, string | null>();
const requireBuiltIn = createRequire(Deno.execPath());
let packages: typeof import("./packages.ts") | undefined;
let cacheFolder = "";

const isScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);

/** The exports of the first module loaded whose path matches. */
export function loadedModule(pattern: RegExp): Record<string, unknown> | undefined {
  return [...modules].find(([path]) => pattern.test(path))?.[1].exports;
}

function builtIn(specifier: string): unknown {
  if (/^(node:)?module$/.test(specifier)) {
    return {
      ...nodeModule,
      createRequire: (from: string | URL) =>
        requireFor(/^file:/.test(`${from}`) ? fileURLToPath(from) : `${from}`, true),
    };
  }
  return specifier.startsWith("node:") || builtinModules.includes(specifier) ? requireBuiltIn(specifier) : undefined;
}

function missing(specifier: string, from: string): PlacedError {
  const text = inspectPath(from)?.kind === "file" ? Deno.readTextFileSync(from) : "";
  const line =
    text.slice(0, Math.max(0, text.indexOf(`"${specifier}"`), text.indexOf(`'${specifier}'`))).split("\n").length;
  const hint = isPath(specifier) ? "" : /^bun:/.test(specifier) ? ", which only Bun has" : " (is it installed?)";
  return new PlacedError(`cannot find the module "${specifier}"${hint}`, from, line);
}

function locate(specifier: string, from: string, isRequire: boolean): string | null {
  if (/^bun(:|$)/.test(specifier)) return null;
  const key = `${isRequire} ${dirname(from)} ${specifier}`;
  if (located.get(key)) return located.get(key)!;
  const byPath = isPath(specifier)
    ? resolveFile(specifier, from, (path) => isInstalled(path) || (imported[path] = fingerprint(path)))
    : null;
  const found = byPath ??
    (/(^|\/)\.\.?$/.test(specifier) ? null : packages?.resolvePackage(specifier, from, isRequire));
  return located.set(key, found ? inspectPath(found)?.real ?? null : null).get(key)!;
}

async function supply(specifier: string): Promise<object | undefined> {
  const module = supplied.get(specifier) ?? await SUPPLIED.get(specifier)?.();
  return module && supplied.set(specifier, module).get(specifier);
}

/** `isRequire` is false in an ES module that was turned into CommonJS, which still wants packages' ES modules. */
function requireFor(from: string, isRequire: boolean): (specifier: string) => unknown {
  const require = (specifier: string): unknown => {
    const path = builtIn(specifier) ? null : locate(specifier, from, isRequire);
    const found = path ? requirePath(path) : builtIn(specifier) ?? supplied.get(specifier);
    if (found === undefined) throw Object.assign(missing(specifier, from), { code: "MODULE_NOT_FOUND" });
    return found;
  };
  return Object.assign(require, {
    resolve: (specifier: string) => locate(specifier, from, true) ?? specifier,
    cache: {},
  });
}

async function importFrom(from: string, specifier: string): Promise<unknown> {
  if (builtIn(specifier)) return builtIn(specifier);
  if (!isPath(specifier)) packages ??= await import("./packages.ts");
  const path = locate(specifier, from, false);
  const module = path ? await importPath(path) : await supply(specifier);
  if (module === undefined) throw missing(specifier, from);
  return module;
}

function readModule(path: string): string {
  imported[path] = fingerprint(path);
  if (path.endsWith(".node")) throw new Error(`${basename(path)} is a native addon, which slash cannot load`);
  const text = new TextDecoder().decode(Deno.readFileSync(path));
  return isScript(path) ? text.replace(/^#!/, "//") : text;
}

/** Runs a module. The result is a promise if its code is asynchronous. */
function evaluate(path: string, run: Runnable, isCommonJs: boolean): unknown {
  const module = modules.set(path, { exports: {} }).get(path)!;
  const [folder, url] = [dirname(path), pathToFileURL(path).href];
  const resolve = (specifier: string) => pathToFileURL(locate(specifier, path, false) ?? specifier).href;
  const meta = {
    url,
    path,
    filename: path,
    file: basename(path),
    dir: folder,
    dirname: folder,
    main: false,
    env: process.env,
    resolve,
  };
  const fail = (error: unknown): never => {
    modules.delete(path);
    throw error;
  };
  try {
    const done = run.call(
      module.exports,
      module.exports,
      requireFor(path, isCommonJs),
      module,
      path,
      folder,
      importFrom.bind(null, path),
      resolve,
      meta,
    );
    return done instanceof Promise ? done.catch(fail) : done;
  } catch (error) {
    return fail(error);
  }
}

/** Loads data, CommonJS and, where `mayCompile`, an ES module that awaits nothing. Says whether it could. */
function loadAtOnce(path: string, source: string, mayCompile: boolean): boolean {
  if (!isScript(path)) {
    return Boolean(modules.set(path, { exports: path.endsWith(".json") ? JSON.parse(source) : source }));
  }
  const mayBePlain = /\.c?js$/.test(path) && !/\bimport\s*\(|^(?:import|export) /m.test(source);
  const plain = mayBePlain ? toRunnable(source, path, false) : null;
  const cache = plain || !mayCompile ? null : compiledCache(cacheFolder, path, source, false);
  let run = plain;
  try {
    if (cache) run = toRunnable(cache.code ?? cache.save(packages!.compileQuickly(source, path)), path, false);
  } catch (error) {
    throw new PlacedError(messageOf(error), path, Object(error).loc?.line ?? 1);
  }
  if (run) evaluate(path, run, plain !== null);
  return run !== null;
}

function requirePath(path: string): unknown {
  if (!modules.has(path) && !loadAtOnce(path, readModule(path), true)) {
    throw new Error(`${path} awaits at its top, so it cannot be required`);
  }
  return modules.get(path)!.exports;
}

async function importPath(path: string): Promise<unknown> {
  const source = modules.has(path) ? "" : readModule(path);
  // `require` cannot wait, so whatever it may need is made ready now.
  if (
    isInstalled(path) || /\brequire\s*\(\s*(?!["']node:)|createRequire|(?:import\.meta|require)\.resolve/.test(source)
  ) {
    packages ??= await import("./packages.ts");
    for (const name of isInstalled(path) ? [] : SUPPLIED.keys()) {
      if (source.includes(`"${name}"`) || source.includes(`'${name}'`)) await supply(name);
    }
  }
  if (!modules.has(path) && !loadAtOnce(path, source, isInstalled(path))) {
    const { code, save } = compiledCache(cacheFolder, path, source, true);
    const run = toRunnable(code ?? save((await import("./compiler.ts")).compile(source, path)), path, true);
    if (!run) throw new PlacedError("it has syntax that this build of slash cannot run", path, 1);
    if (!modules.has(path)) await evaluate(path, run, true);
  }
  return modules.get(path)!.exports;
}

/** The first target that a package's `exports` has for a plugin. */
function exportedBy(exports: unknown): unknown {
  const { "./server": server, ".": main, bun, import: esm, default: other } = Object(exports);
  return typeof exports === "string" || !exports ? exports : exportedBy(server ?? main ?? bun ?? esm ?? other);
}

async function importPackage(folder: string): Promise<unknown> {
  const manifest = join(folder, "package.json");
  const { exports, main } = Object(await importPath(manifest));
  const tried = [exportedBy(exports), "index", main].filter(Boolean).map((name) => `./${name}`);
  return await importFrom(manifest, tried.find((specifier) => locate(specifier, manifest, false)) ?? tried[0]!);
}

/** The exports of a mod or plugin: a file, or a package's folder. */
export async function importFile(path: string, surroundings: Surroundings): Promise<Record<string, unknown>> {
  cacheFolder = surroundings.cacheFolder;
  imported[path] = fingerprint(path);
  const found = inspectPath(path);
  if (!found) throw new Error("there is no such file");
  const exports = Object(found.kind === "folder" ? await importPackage(found.real) : await importPath(found.real));
  // CommonJS gives its default export by assigning to `module.exports`.
  return exports.__esModule ? exports : { ...exports, default: exports.default ?? exports };
}
