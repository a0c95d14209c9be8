// Deno loads users' modules, and these hooks add what Bun would. The offline build replaces this file with
// scripts/offline/import_module.ts.
import nodeModule, { createRequire, isBuiltin, type LoadHookSync, type ResolveHookSync } from "node:module";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { errorAt, messageOfThrown, MISSING_EXPORT } from "../describe_error.ts";
import { propertiesOf, type UserObject } from "../user_values.ts";
import { effect, EFFECT_SCHEMA_MODULE, fingerprints, recordFingerprint } from "./imported_files.ts";
import { importError, importMetaOf, notFound, resolveImport } from "./resolve.ts";
import {
  commonJsCodeOf,
  commonJsDeclarations,
  compileTypeScript,
  importTypeOf,
  isCommonJs,
  namesImportedFrom,
  readCode,
  readData,
  readSource,
  withoutTypeAttributes,
} from "./source.ts";
import { patchedModules, suppliedModules } from "./supplied_modules.ts";

/**
 * Users' files are imported under their own name with this ending. Given the real name, Deno would first parse the file
 * and fetch all its imports itself, and would skip the load hook wherever a `package.json` says "commonjs".
 */
const CODE_ENDING = ".slash.mjs";
const SUPPLIED_SCHEME = "slash-supplied:";
/** The answer of a load hook that leaves an import to Deno's own loader. */
const LEFT_TO_DENO = { format: undefined, shortCircuit: true };

/** The values that generated code refers to, since such code has no other way to reach this module. */
const sharedValues: unknown[] = [];
/** The sources of the modules that stand for no file, by URL. */
const generatedSources = new Map<string, string>();
/** The URLs of those that stand for supplied modules, by specifier and imported names. */
const wrapperUrls = new Map<string, string>();
/** The modules that Deno has compiled, by URL, each with the URLs of its imports. */
const compiledModules = new Map<string, string[]>();

/** An expression that gives `value` in generated code. */
function expressionFor(value: unknown): string {
  return `globalThis.slashSharedValues[${sharedValues.push(value) - 1}]`;
}

function codeUrlOf(path: string): string {
  return pathToFileURL(path + CODE_ENDING).href;
}

function pathOf(url = ""): string | null {
  if (!url.startsWith("file:")) return null;
  const path = fileURLToPath(url);
  return path.endsWith(CODE_ENDING) ? path.slice(0, -CODE_ENDING.length) : path;
}

function isOurUrl(url: string): boolean {
  return generatedSources.has(url) || (url.startsWith("file:") && url.endsWith(CODE_ENDING));
}

/** Gives a URL to the source of a module that is generated on behalf of the file at `path`. */
function generateModule(source: string, path: string): string {
  const { href } = pathToFileURL(`${path}.slash${generatedSources.size}.mjs`);
  generatedSources.set(href, source);
  return href;
}

/** An ES module that exports the properties of a value, and `extraNames` whether the value has them or not. */
function wrapperOf(value: unknown, extraNames: readonly string[] = []): string {
  const properties = propertiesOf(value);
  const names = new Set([...Object.getOwnPropertyNames(properties), ...extraNames]);
  names.delete("default");
  const defaultExport = properties.__esModule && "default" in properties ? properties.default : value;
  const exports = Array.from(names, (name) => JSON.stringify(name)).map((name, index) =>
    `let v${index}; try { v${index} = value[${name}]; } catch {} export { v${index} as ${name} };`
  );
  return `const value = ${expressionFor(value)}; export default ${expressionFor(defaultExport)}; ${exports.join("")}`;
}

/** Runs a CommonJS file or reads a file of data at once, because a wrapper needs the names of the exports. */
function wrapperOfFile(path: string): string {
  try {
    return wrapperOf(createRequire(path)(path));
  } catch (error) {
    throw errorAt(error, path, 1);
  }
}

/** Puts what Bun gives to an ES module before its code, on the same line. */
function withBunScope(code: string, path: string, url: string): string {
  const declarations = commonJsDeclarations(code);
  const usesMeta = declarations || code.includes("import.meta");
  // The module may declare an `Object` of its own.
  const meta = usesMeta ? `globalThis.Object.assign(import.meta, ${expressionFor(importMetaOf(path))});` : "";
  const keepExports = EFFECT_SCHEMA_MODULE.test(path)
    ? `import * as ownExports from ${JSON.stringify(url)}; ${expressionFor(effect)}.schemaModule = ownExports;`
    : "";
  return meta + declarations + keepExports + code;
}

function resolveEsImport(specifier: string, importer: string, wantedType: string | undefined): string {
  const builtIn = process.getBuiltinModule(specifier);
  const path = builtIn ? null : resolveImport(specifier, importer, false);
  if (!path) {
    const supplied = builtIn ?? suppliedModules.get(specifier);
    if (!supplied) throw notFound(specifier, importer);
    // The host's module has more than slash's. Importing such a name must not fail, since it may never be used.
    const names = namesImportedFrom(specifier, readSource(importer));
    const key = `${specifier} ${names}`;
    if (!wrapperUrls.has(key)) wrapperUrls.set(key, generateModule(wrapperOf(supplied, names), importer));
    return wrapperUrls.get(key)!;
  }
  recordFingerprint(path);
  const type = importTypeOf(path);
  if (wantedType && wantedType !== type) {
    throw importError(`importing "${specifier}" as ${wantedType} is not available in slash`, specifier, importer);
  }
  return codeUrlOf(path);
}

const resolve: ResolveHookSync = (specifier, context, next) => {
  const importer = pathOf(context.parentURL);
  const isUsersFile = importer !== null && importer in fingerprints;
  const isRequire = context.conditions.includes("require");
  const found = (url: string) => ({ url, shortCircuit: true });

  const needsPatched = isUsersFile && !isRequire && patchedModules.has(specifier.replace("node:", ""));
  if (isBuiltin(specifier) && !needsPatched) return found(specifier.replace(/^(node:)?/, "node:"));
  if (specifier === context.parentURL && isOurUrl(specifier)) compiledModules.set(specifier, []);
  if (isOurUrl(specifier) || specifier.startsWith("data:")) return found(specifier);
  if (isUsersFile && !isRequire) {
    const url = resolveEsImport(specifier, importer, context.importAttributes.type);
    if (isOurUrl(url)) compiledModules.get(context.parentURL!)?.push(url);
    return found(url);
  }
  if (!importer || !isRequire) return next(specifier, context);

  // With `createRequire`, users' code can require on behalf of any path.
  const path = resolveImport(specifier, importer, true);
  if (path) return found(pathToFileURL(path).href);
  if (suppliedModules.has(specifier)) return found(`${SUPPLIED_SCHEME}//${specifier}`);
  if (isUsersFile) throw notFound(specifier, importer);
  return next(specifier, context);
};

function esModuleOfFile(path: string, url: string): string {
  if (importTypeOf(path) !== "code") return wrapperOfFile(path);
  const code = readCode(path);
  return isCommonJs(code, path) ? wrapperOfFile(path) : withBunScope(withoutTypeAttributes(code, path), path, url);
}

/** Each module imports itself first, which is how the resolve hook learns that Deno has compiled the module. */
function loadForImport(url: string): string {
  return `import ${JSON.stringify(url)};${generatedSources.get(url) ?? esModuleOfFile(pathOf(url)!, url)}`;
}

function loadForRequire(path: string): ReturnType<LoadHookSync> {
  const type = importTypeOf(path);
  if (type !== "code") return commonJsExporting(readData(path, type));
  const code = commonJsCodeOf(path);
  if (code !== null) {
    const keepExports = EFFECT_SCHEMA_MODULE.test(path) ? `\n${expressionFor(effect)}.schemaModule = exports;` : "";
    return commonJs(code + keepExports);
  }
  return commonJs(`module.exports = ${expressionFor(requireEsModule)}(__filename);`);
}

/** Has Deno compile an ES module and run it at once. Deno loads none of its imports, and throws if one is missing. */
function runEsModule(source: string, url: string): unknown {
  const module = new nodeModule(url);
  const compile = propertiesOf(module)._compile as (...values: unknown[]) => void;
  const isFromHook = true;
  compile.call(module, source, fileURLToPath(url), "module", isFromHook);
  return module.exports;
}

/** Has Deno compile a module without running it, by means of an import that is still missing at that moment. */
function compileOnly(url: string): void {
  const source = loadForImport(url);
  // A CommonJS file has run just now, and may have required this module.
  if (compiledModules.has(url)) return;
  const missing = generateModule("", pathOf(url)!);
  try {
    runEsModule(`import ${JSON.stringify(missing)};${source}`, url);
  } catch (error) {
    if (!String(error).includes(missing)) {
      compiledModules.delete(url);
      // Deno gives no line for a syntax error here, but the compiler does.
      if (String(error).includes("SyntaxError")) compileTypeScript(source, pathOf(url)!);
      throw error;
    }
  }
  runEsModule("", missing);
}

/** Under `require`, Deno does not say which of the modules at `urls` imports a name that is not exported. */
function withPlaceOfImport(error: unknown, urls: Iterable<string>): unknown {
  const [message, specifier, name] = MISSING_EXPORT.exec(messageOfThrown(error)) ?? [];
  if (!message) return error;
  const paths = [...urls].filter((url) => !generatedSources.has(url)).map((url) => pathOf(url)!);
  const importer = paths.find((path) => namesImportedFrom(specifier!, readSource(path)).includes(name!));
  return importer ? importError(message, specifier!, importer) : error;
}

/**
 * Gives `require` the same instance of an ES module that an import gets. Deno calls no load hook on behalf of `require`,
 * so the module and all that it imports are handed to Deno here, under the URLs that an import uses.
 */
function requireEsModule(path: string): unknown {
  const urls = new Set([codeUrlOf(path)]);
  for (const url of urls) {
    if (!compiledModules.has(url)) compileOnly(url);
    for (const imported of compiledModules.get(url)!) urls.add(imported);
  }
  function run(source: string): UserObject {
    try {
      return propertiesOf(runEsModule(source, generateModule(source, path)));
    } catch (error) {
      throw withPlaceOfImport(error, urls);
    }
  }
  const from = `from ${JSON.stringify(codeUrlOf(path))};`;
  const exports = run(`export * as "module.exports" ${from}`);
  if ("module.exports" in exports) return exports["module.exports"];
  // Deno adds `__esModule` to a module that it runs, by which compiled code finds the default export.
  return "default" in exports ? run(`export * ${from} export { default } ${from}`) : exports;
}

function commonJs(source: string): ReturnType<LoadHookSync> {
  return { format: "commonjs", source, shortCircuit: true };
}

function commonJsExporting(value: unknown): ReturnType<LoadHookSync> {
  return commonJs(`module.exports = ${expressionFor(value)};`);
}

const load: LoadHookSync = (url, context, next) => {
  const path = pathOf(url);
  if (url.startsWith(SUPPLIED_SCHEME)) return commonJsExporting(suppliedModules.get(url.replace(/^.*?\/\//, "")));
  if (!path) return next(url, context);
  if (context.conditions.includes("require")) return loadForRequire(path);
  if (!isOurUrl(url)) return LEFT_TO_DENO;
  const { type } = context.importAttributes;
  // Deno reads these two types itself, when an attribute asks for one.
  if (type === "json" || type === "text") return { ...LEFT_TO_DENO, source: readSource(path) };
  return { ...LEFT_TO_DENO, source: type ? wrapperOfFile(path) : loadForImport(url) };
};

let areHooksRegistered = false;

/** Imports a user's file by its real path. */
export function importModule(path: string): Promise<unknown> {
  if (!areHooksRegistered) {
    Object.defineProperty(globalThis, "slashSharedValues", { value: sharedValues });
    nodeModule.registerHooks({ resolve, load });
    areHooksRegistered = true;
  }
  recordFingerprint(path);
  return import(codeUrlOf(path));
}
