import nodeModule, { builtinModules, createRequire } from "node:module";
import { basename, dirname } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { messageOf } from "../../../core/base/failure.ts";
import { isInNodeModules } from "../../../core/base/paths.ts";
import { loadGlob } from "../bun/mod.ts";
import { lineOfSyntaxError, LocatedError } from "../error_location.ts";
import { CompileCache } from "./compile_cache.ts";
import { importTypeOf, isCode } from "./file_types.ts";
import { modules, recordFingerprint } from "./loaded_modules.ts";
import { type ModuleFunction, type ModuleScope, toModuleFunction } from "./module_function.ts";
import { isPath } from "./resolve_path.ts";
import { moduleNotFound, Resolver } from "./resolver.ts";
import { importSupplied, preloadMissing, preloadSupplied, requireSupplied } from "./supplied_modules.ts";

/** An `import()`, or a line that starts with `import` or `export`. */
const ES_MODULE_SYNTAX = /\bimport\s*\(|^(?:import|export) /m;
/** A `require` of anything but a `node:` module, or another way to look a module up without waiting. */
const SYNCHRONOUS_LOOKUP = /\brequire\s*\(\s*(?!["']node:)|createRequire|(?:import\.meta|require)\.resolve/;
const REQUIRE_OF_FILE = /\brequire\s*\(\s*["']\./;

const nodeRequire = createRequire(Deno.execPath());

function readSource(path: string): string {
  recordFingerprint(path);
  if (path.endsWith(".node")) throw new Error(`${basename(path)} is a native addon, which slash cannot load`);
  const text = new TextDecoder().decode(Deno.readFileSync(path));
  // A `#!` line is not allowed inside a function, so it becomes a comment.
  return isCode(path) ? text.replace(/^#!/, "//") : text;
}

function importMetaOf(path: string, resolve: (specifier: string) => string, require: unknown): object {
  return {
    url: pathToFileURL(path).href,
    path,
    filename: path,
    file: basename(path),
    dir: dirname(path),
    dirname: dirname(path),
    main: false,
    env: process.env,
    resolve,
    require,
  };
}

/** Makes `exports` those of an ES module, with the getters of `live`. */
function defineExports(exports: unknown, live: object): void {
  Object.defineProperties(exports, { __esModule: { value: true }, ...Object.getOwnPropertyDescriptors(live) });
}

/** Told when slash starts to compile a file, and when it has finished. */
export type CompileListener = (isCompiling: boolean) => void;

/**
 * Runs users' modules. Libraries compile them and find their packages, but the result is run here. That way every
 * import is seen, which the cache of `slash list` needs, and a compiler is loaded only when a file has changed.
 */
export class ModuleLoader {
  readonly resolver = new Resolver();

  constructor(private readonly cacheFolder: string, private readonly onCompile: CompileListener) {}

  /** Does what `import(specifier)` does in the file `importer`. */
  async importSpecifier(specifier: string, importer: string): Promise<unknown> {
    const builtIn = this.#builtIn(specifier);
    if (builtIn) return builtIn;
    if (!isPath(specifier)) await this.resolver.loadPackageSupport();
    const path = this.resolver.resolve(specifier, importer, false);
    const exports = path ? await this.importPath(path) : await importSupplied(specifier);
    if (exports === undefined) throw moduleNotFound(specifier, importer);
    return exports;
  }

  /** Loads the file at a real path, unless it is loaded already, and returns its exports. */
  async importPath(path: string): Promise<unknown> {
    const source = modules.has(path) ? "" : readSource(path);
    // `require` cannot wait, so whatever it may need is loaded now.
    if (isInNodeModules(path) || SYNCHRONOUS_LOOKUP.test(source)) {
      await this.resolver.loadPackageSupport();
      // Only a file that is required, and never imported, hides its source from this method.
      const mayRequireFiles = isInNodeModules(path) || REQUIRE_OF_FILE.test(source);
      if (mayRequireFiles) await preloadMissing((name) => this.resolver.resolve(name, path, false) !== null);
      else await preloadSupplied(source);
    }
    if (/\bGlob\b/.test(source)) await loadGlob();
    const isLoaded = modules.has(path) || this.#loadUncompiled(path, source) ||
      (isInNodeModules(path) && this.#loadAsCommonJs(path, source));
    if (!isLoaded) await this.#loadAsAsync(path, source);
    return modules.get(path)!.exports;
  }

  #requirePath(path: string): unknown {
    if (!modules.has(path)) {
      const source = readSource(path);
      const isLoaded = this.#loadUncompiled(path, source) || this.#loadAsCommonJs(path, source);
      if (!isLoaded) throw new Error(`${path} awaits at its top, so it cannot be required`);
    }
    return modules.get(path)!.exports;
  }

  /** One of Node's own modules. In `node:module`, `createRequire` leads back to this loader. */
  #builtIn(specifier: string): unknown {
    if (specifier === "module" || specifier === "node:module") {
      const createOwnRequire = (from: string | URL) => {
        const path = String(from).startsWith("file:") ? fileURLToPath(from) : String(from);
        return this.#createRequire(path, true);
      };
      return { ...nodeModule, createRequire: createOwnRequire };
    }
    return specifier.startsWith("node:") || builtinModules.includes(specifier) ? nodeRequire(specifier) : undefined;
  }

  /** `isRequire` is false in an ES module that was compiled to CommonJS, which still wants packages' ES modules. */
  #createRequire(importer: string, isRequire: boolean): (specifier: string) => unknown {
    const require = (specifier: string): unknown => {
      const builtIn = this.#builtIn(specifier);
      if (builtIn) return builtIn;
      const path = this.resolver.resolve(specifier, importer, isRequire);
      const exports = path ? this.#requirePath(path) : requireSupplied(specifier);
      if (exports === undefined) throw Object.assign(moduleNotFound(specifier, importer), { code: "MODULE_NOT_FOUND" });
      return exports;
    };
    const resolve = (specifier: string) => this.resolver.resolve(specifier, importer, true) ?? specifier;
    return Object.assign(require, { resolve, cache: {} });
  }

  /** Loads JSON, text or plain CommonJS. Returns false if the file needs a compiler. */
  #loadUncompiled(path: string, source: string): boolean {
    const type = importTypeOf(path);
    if (type !== "code") {
      modules.set(path, { exports: type === "json" ? JSON.parse(source) : source });
      return true;
    }
    if (!/\.c?js$/.test(path) || ES_MODULE_SYNTAX.test(source)) return false;
    const run = toModuleFunction(source, path, false);
    if (run) this.#evaluate(path, run, true);
    return run !== null;
  }

  /** Compiles and runs a module without waiting. Returns false if it has an `await` at its top level. */
  #loadAsCommonJs(path: string, source: string): boolean {
    const cache = new CompileCache(this.cacheFolder, path, source, false);
    let code = cache.read();
    if (code === null) {
      try {
        code = this.#compile(() => this.resolver.packageSupport!.compileToCommonJs(source, path));
      } catch (error) {
        throw new LocatedError(messageOf(error), path, lineOfSyntaxError(error));
      }
      cache.write(code);
    }
    const run = toModuleFunction(code, path, false);
    if (run) this.#evaluate(path, run, false);
    return run !== null;
  }

  async #loadAsAsync(path: string, source: string): Promise<void> {
    const cache = new CompileCache(this.cacheFolder, path, source, true);
    let code = cache.read();
    if (code === null) {
      this.onCompile(true);
      const { compileToAsync } = await import("./compile_to_async.ts").finally(() => this.onCompile(false));
      code = this.#compile(() => compileToAsync(source, path));
      cache.write(code);
    }
    const run = toModuleFunction(code, path, true);
    if (!run) throw new LocatedError("it has syntax that this build of slash cannot run", path, 1);
    // Another import may have loaded the file while the compiler was loading.
    if (!modules.has(path)) await this.#evaluate(path, run, true);
  }

  #compile(compile: () => string): string {
    this.onCompile(true);
    try {
      return compile();
    } finally {
      this.onCompile(false);
    }
  }

  /** Runs a module, and forgets it if that fails. The result is a promise if its code is asynchronous. */
  #evaluate(path: string, run: ModuleFunction, isRequire: boolean): unknown {
    // The module is listed before it runs, so that files can import each other in a circle.
    const module = { exports: {} };
    modules.set(path, module);
    function forgetAndThrow(error: unknown): never {
      modules.delete(path);
      throw error;
    }
    try {
      const result = run(this.#scopeOf(path, module, isRequire));
      return result instanceof Promise ? result.catch(forgetAndThrow) : result;
    } catch (error) {
      forgetAndThrow(error);
    }
  }

  #scopeOf(path: string, module: { exports: unknown }, isRequire: boolean): ModuleScope {
    const resolveToUrl = (specifier: string) =>
      pathToFileURL(this.resolver.resolve(specifier, path, false) ?? specifier).href;
    return {
      exports: module.exports,
      require: this.#createRequire(path, isRequire),
      module,
      __filename: path,
      __dirname: dirname(path),
      jitiImport: (specifier: string) => this.importSpecifier(specifier, path),
      jitiESMResolve: resolveToUrl,
      __importMeta: importMetaOf(path, resolveToUrl, this.#createRequire(path, true)),
      __importSync: this.#createRequire(path, false),
      __defineExports: (live: object) => defineExports(module.exports, live),
    };
  }
}
