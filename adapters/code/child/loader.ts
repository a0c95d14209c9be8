import { builtinModules, createRequire } from "node:module";
import { basename, dirname, extname, join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import type { Surroundings } from "../../../core/code/protocol.ts";
import { VERSION } from "../../../core/version.ts";
import { inspectPath, readText } from "../../files.ts";
import { writeCache } from "../../write_file.ts";
import { digest, fingerprint } from "../fingerprint.ts";
import { PlacedError, STACK_PREFIX } from "./blame.ts";
import { SUPPLIED } from "./supplied.ts";

// jiti compiles and resolves; this file runs the result. That way every import is seen, for the list's cache, and
// jiti's 1.5 MB of compiler load only when a file has changed.

interface Module {
  exports: Record<string, unknown>;
}

/** A fingerprint of every file that was imported, by path. */
export const imported: Record<string, string> = {};

const modules = new Map<string, Module>();
const supplied = new Map<string, object>();
const requireBuiltIn = createRequire(Deno.execPath());
let compiler: typeof import("./compiler.ts") | undefined;
let resolver: typeof import("./resolver.ts") | undefined;
let cacheFolder = "";

const PARAMETERS = "exports,require,module,__filename,__dirname,jitiImport,jitiESMResolve,__importMeta";

function isBuiltin(specifier: string): boolean {
  return specifier.startsWith("node:") || builtinModules.includes(specifier);
}

function cacheOf(path: string, source: string, async: boolean): { file: string; stamp: string; code: string | null } {
  const [file, stamp] = [join(cacheFolder, "compiled", digest(`${async} ${path}`)), digest(VERSION + source)];
  const reading = readText(file);
  return {
    file,
    stamp,
    code: "text" in reading && reading.text.startsWith(stamp) ? reading.text.slice(stamp.length) : null,
  };
}

function toFunction(code: string, path: string, async: boolean): (...values: unknown[]) => unknown {
  const address = STACK_PREFIX +
    encodeURIComponent(path).replace(/[()']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  // The inner function lets a file declare a `require` or a `__dirname` of its own.
  return (0, eval)(
    `(function(${PARAMETERS}){return(${async ? "async " : ""}()=>{${code}\n})()})\n//# sourceURL=${address}`,
  );
}

/** CommonJS runs as it is. */
function asCommonJs(source: string, path: string): ReturnType<typeof toFunction> | null {
  try {
    return /\.c?js$/.test(path) && !/\bimport\s*\(/.test(source) ? toFunction(source, path, false) : null;
  } catch {
    return null;
  }
}

function missing(specifier: string, from: string): PlacedError {
  const text = Deno.readTextFileSync(from);
  const line =
    text.slice(0, Math.max(0, text.indexOf(`"${specifier}"`), text.indexOf(`'${specifier}'`))).split("\n").length;
  const hint = /^[./]/.test(specifier) ? "" : /^bun:/.test(specifier) ? ", which only Bun has" : "; is it installed?";
  return new PlacedError(`cannot find the module "${specifier}"${hint}`, from, line);
}

function locate(specifier: string, from: string, isRequire: boolean): string | null {
  if (specifier.startsWith("bun:") || specifier === "bun") return null;
  const path = resolver!.resolveImport(specifier, from, isRequire);
  return path && (inspectPath(path)?.real ?? null);
}

async function supply(specifier: string): Promise<object | undefined> {
  const module = supplied.get(specifier) ?? await SUPPLIED.get(specifier)?.();
  return module && supplied.set(specifier, module).get(specifier);
}

function requireFrom(from: string, specifier: string): unknown {
  if (isBuiltin(specifier)) return requireBuiltIn(specifier);
  const path = locate(specifier, from, true);
  if (path) return (modules.get(path) ?? evaluate(path, readModule(path), false).module).exports;
  if (!supplied.has(specifier)) throw missing(specifier, from);
  return supplied.get(specifier);
}

async function importFrom(from: string, specifier: string): Promise<unknown> {
  if (isBuiltin(specifier)) return requireBuiltIn(specifier);
  resolver ??= await import("./resolver.ts");
  const path = locate(specifier, from, false);
  const module = path ? await importPath(path) : await supply(specifier);
  if (module === undefined) throw missing(specifier, from);
  return module;
}

function readModule(path: string): string {
  imported[path] = fingerprint(path);
  if (path.endsWith(".node")) throw new Error(`${basename(path)} is a native addon, which slash cannot load`);
  return new TextDecoder().decode(Deno.readFileSync(path));
}

function isScript(path: string): boolean {
  return /^\.[cm]?[jt]sx?$/.test(extname(path));
}

function evaluate(
  path: string,
  text: string,
  async: boolean,
  plain?: ReturnType<typeof asCommonJs>,
): { module: Module; done?: unknown } {
  const module: Module = { exports: isScript(path) ? {} : path.endsWith(".json") ? JSON.parse(text) : text };
  modules.set(path, module);
  if (!isScript(path)) return { module };
  const source = text.replace(/^#!/, "//");
  const compiled = () => {
    const { file, stamp, code } = cacheOf(path, source, async);
    if (code !== null) return code;
    if (!compiler) throw new Error(`${path} is an ES module, which a package cannot require here`);
    const fresh = compiler.compile(source, path, async);
    writeCache(file, stamp + fresh);
    return fresh;
  };
  const [folder, url] = [dirname(path), pathToFileURL(path).href];
  const meta = {
    url,
    path,
    filename: path,
    file: basename(path),
    dir: folder,
    dirname: folder,
    main: false,
    env: process.env,
  };
  const resolve = (specifier: string) => locate(specifier, path, false) ?? specifier;
  const require = Object.assign((specifier: string) => requireFrom(path, specifier), { resolve, cache: {} });
  const fail = (error: unknown): never => {
    modules.delete(path);
    throw error;
  };
  try {
    const run = (plain === undefined ? asCommonJs(source, path) : plain) ?? toFunction(compiled(), path, async);
    const resolveUrl = (specifier: string) => pathToFileURL(resolve(specifier)).href;
    const done = run.call(
      module.exports,
      module.exports,
      require,
      module,
      path,
      folder,
      importFrom.bind(null, path),
      resolveUrl,
      meta,
    );
    return { module, done: done instanceof Promise ? done.catch(fail) : done };
  } catch (error) {
    return fail(error);
  }
}

async function importPath(path: string): Promise<unknown> {
  if (modules.has(path)) return modules.get(path)!.exports;
  const text = readModule(path);
  const source = text.replace(/^#!/, "//");
  const plain = asCommonJs(source, path);
  // `require` cannot wait, so whatever it may need is made ready now.
  const requires = isScript(path) &&
    /\brequire\s*\(\s*(?!["']node:)|import\.meta\.resolve|require\.resolve/.test(source);
  if (requires) resolver ??= await import("./resolver.ts");
  for (const name of requires ? SUPPLIED.keys() : []) {
    if (source.includes(`"${name}"`) || source.includes(`'${name}'`)) await supply(name);
  }
  const mayRequireSource = requires && !path.includes("node_modules") && /\brequire\s*\(\s*["']\./.test(source);
  if (mayRequireSource || (isScript(path) && !plain && cacheOf(path, source, true).code === null)) {
    compiler ??= await import("./compiler.ts");
  }
  if (modules.has(path)) return modules.get(path)!.exports;
  const { module, done } = evaluate(path, text, true, plain);
  await done;
  return module.exports;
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

async function importPackage(folder: string): Promise<unknown> {
  const manifest = join(folder, "package.json");
  const { name, exports, main } = Object(await importPath(manifest));
  resolver ??= await import("./resolver.ts");
  const tried = [
    ...exports && name ? [`${name}/server`, name] : [],
    `./${typeof exports === "string" ? exports : main ?? "index"}`,
  ];
  return await importFrom(manifest, tried.find((specifier) => locate(specifier, manifest, false)) ?? tried.at(-1)!);
}
