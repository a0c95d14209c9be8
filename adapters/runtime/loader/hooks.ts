// Deno loads users' modules, and these hooks add what Bun would. The offline build replaces this file with
// scripts/offline/import_module.ts.
import nodeModule, { isBuiltin, type LoadHookSync, type ResolveHookSync } from "node:module";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { loadForImport, wrapperOfFile } from "./es_module.ts";
import {
  codeUrlOf,
  expressionFor,
  generateModule,
  isOurUrl,
  pathOf,
  sharedValues,
  wrapperOf,
} from "./generated_modules.ts";
import { effect, EFFECT_SCHEMA_MODULE, fingerprints, recordFingerprint } from "./imported_files.ts";
import { compiledModules, requireEsModule } from "./require_es_module.ts";
import { importError, notFound, resolveImport } from "./resolve.ts";
import { commonJsCodeOf, importTypeOf, namesImportedFrom, readData, readSource } from "./source.ts";
import { patchedModules, suppliedModules } from "./supplied_modules.ts";

const SUPPLIED_SCHEME = "slash-supplied:";
/** The answer of a load hook that leaves an import to Deno's own loader. */
const LEFT_TO_DENO = { format: undefined, shortCircuit: true };

/** The URLs of the generated modules that stand for supplied modules, by specifier and imported names. */
const wrapperUrls = new Map<string, string>();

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
