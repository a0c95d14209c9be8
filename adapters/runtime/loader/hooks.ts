// Deno loads users' modules, and these hooks add what Bun would. The offline build replaces this file with
// scripts/offline/import_module.ts.
import nodeModule, { createRequire, isBuiltin, type LoadHookSync, type ResolveHookSync } from "node:module";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { errorAt } from "../describe_error.ts";
import { propertiesOf } from "../user_values.ts";
import { effect, EFFECT_SCHEMA_MODULE, fingerprints, recordFingerprint } from "./imported_files.ts";
import { importError, importMetaOf, notFound, resolveImport } from "./resolve.ts";
import {
  commonJsCodeOf,
  commonJsDeclarations,
  importTypeOf,
  isCommonJs,
  namesImportedFrom,
  readCode,
  readData,
  readSource,
} from "./source.ts";
import { patchedModules, suppliedModules } from "./supplied_modules.ts";

/**
 * Users' files are imported under this scheme. Given a `file:` URL, Deno would first parse the file and all its imports
 * itself, and would skip the load hook wherever a `package.json` says "commonjs".
 */
const CODE_SCHEME = "slash-code:";
const SUPPLIED_SCHEME = "slash-supplied:";
const WRAPPER_URL = "data:text/javascript,";
/** Only Deno's own loader compiles JSX. */
const JSX_FILE = /\.[jt]sx$/;
/** The answer of a load hook that leaves an import to Deno's own loader. */
const LEFT_TO_DENO = { format: undefined, shortCircuit: true };

/** The values that generated code refers to, since such code has no other way to reach this module. */
const sharedValues: unknown[] = [];
/** The paths of the ES modules that `require` has reached. Deno calls no load hook for their imports. */
const requiredModules = new Set<string>();
/** A file that such a module imports, and that needs a wrapper. See `requireEsModule`. */
let fileToRequireFirst: string | null = null;
/** The generated modules that stand for other things, by what they stand for. Deno resolves each import twice. */
const wrapperUrls = new Map<string, string>();

/** An expression that gives `value` in generated code. */
function expressionFor(value: unknown): string {
  return `globalThis.slashSharedValues[${sharedValues.push(value) - 1}]`;
}

function codeUrlOf(path: string): string {
  const { href } = pathToFileURL(path);
  return JSX_FILE.test(path) ? href : href.replace("file:", CODE_SCHEME);
}

function pathOf(url = ""): string | null {
  const fileUrl = url.replace(CODE_SCHEME, "file:");
  return fileUrl.startsWith("file:") ? fileURLToPath(fileUrl) : null;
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

function wrapperUrlOf(key: string, generate: () => string): string {
  if (!wrapperUrls.has(key)) wrapperUrls.set(key, WRAPPER_URL + encodeURIComponent(generate()));
  return wrapperUrls.get(key)!;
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

function resolveEsImport(
  specifier: string,
  importer: string,
  wantedType: string | undefined,
  isRequired: boolean,
): string {
  const builtIn = process.getBuiltinModule(specifier);
  const path = builtIn ? null : resolveImport(specifier, importer, false);
  if (!path) {
    const supplied = builtIn ?? suppliedModules.get(specifier);
    if (!supplied) throw notFound(specifier, importer);
    // The host's module has more than slash's. Importing such a name must not fail, since it may never be used.
    const names = namesImportedFrom(specifier, readSource(importer));
    return wrapperUrlOf(`${specifier} ${names}`, () => wrapperOf(supplied, names));
  }
  recordFingerprint(path);
  const type = importTypeOf(path);
  if (wantedType && wantedType !== type) {
    throw importError(`importing "${specifier}" as ${wantedType} is not available in slash`, specifier, importer);
  }
  if (!isRequired) return codeUrlOf(path);
  const needsWrapper = type === "code" ? commonJsCodeOf(path) !== null : !wantedType;
  if (needsWrapper && !(path in createRequire(path).cache)) {
    fileToRequireFirst = path;
    throw new Error(`${path} has not been loaded yet`);
  }
  if (needsWrapper) return wrapperUrlOf(path, () => wrapperOfFile(path));
  requiredModules.add(path);
  return pathToFileURL(path).href;
}

const resolve: ResolveHookSync = (specifier, context, next) => {
  const importer = pathOf(context.parentURL);
  const isUsersFile = importer !== null && importer in fingerprints;
  const isRequire = context.conditions.includes("require");
  const found = (url: string) => ({ url, shortCircuit: true });

  const needsPatched = isUsersFile && !isRequire && patchedModules.has(specifier.replace("node:", ""));
  if (isBuiltin(specifier) && !needsPatched) return found(specifier.replace(/^(node:)?/, "node:"));
  if (specifier.startsWith(CODE_SCHEME) || specifier.startsWith("data:")) return found(specifier);
  if (isUsersFile && !isRequire) {
    const isRequired = requiredModules.has(importer) && !context.parentURL!.startsWith(CODE_SCHEME);
    return found(resolveEsImport(specifier, importer, context.importAttributes.type, isRequired));
  }
  if (!importer || !isRequire) return next(specifier, context);

  // With `createRequire`, users' code can require on behalf of any path.
  const path = resolveImport(specifier, importer, true);
  if (path) return found(pathToFileURL(path).href);
  if (suppliedModules.has(specifier)) return found(`${SUPPLIED_SCHEME}//${specifier}`);
  if (isUsersFile) throw notFound(specifier, importer);
  return next(specifier, context);
};

function loadForImport(path: string, url: string, wantedType: string | undefined): string {
  // Deno reads these two types itself, when an attribute asks for one.
  if (wantedType === "json" || wantedType === "text") return readSource(path);
  if (importTypeOf(path) !== "code") return wrapperOfFile(path);
  const code = readCode(path);
  return isCommonJs(code, path) ? wrapperOfFile(path) : withBunScope(code, path, url);
}

function loadForRequire(path: string): ReturnType<LoadHookSync> {
  const type = importTypeOf(path);
  if (type !== "code") return commonJsExporting(readData(path, type));
  const code = commonJsCodeOf(path);
  if (code !== null) {
    const keepExports = EFFECT_SCHEMA_MODULE.test(path) ? `\n${expressionFor(effect)}.schemaModule = exports;` : "";
    return commonJs(code + keepExports);
  }
  return commonJs(`${expressionFor(requireEsModule)}(module);`);
}

/**
 * Has Deno read an ES module itself, since Deno would not load the imports of a source that a hook gave to `require`.
 * Deno crashes if a hook runs a file meanwhile. So the hook gives up, the file runs here, and the import starts again.
 */
function requireEsModule(module: NodeJS.Module): void {
  const require = createRequire(module.filename);
  requiredModules.add(module.filename);
  try {
    require.extensions[".mjs"]!(module, module.filename);
  } catch (error) {
    const path = fileToRequireFirst;
    if (!path) throw error;
    fileToRequireFirst = null;
    require(path);
    requireEsModule(module);
  }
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
  if (url.startsWith(WRAPPER_URL)) {
    return { ...LEFT_TO_DENO, source: decodeURIComponent(url.slice(WRAPPER_URL.length)) };
  }
  if (!path) return next(url, context);
  if (context.conditions.includes("require")) return loadForRequire(path);
  if (!(path in fingerprints)) return LEFT_TO_DENO;
  try {
    return { ...LEFT_TO_DENO, source: loadForImport(path, url, context.importAttributes.type) };
  } catch (error) {
    if (!JSX_FILE.test(path)) throw error;
    // Deno prepares a file for its own loader only if a hook has asked for another URL.
    next(`${url}?jsx`, context);
    return LEFT_TO_DENO;
  }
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
