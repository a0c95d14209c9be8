// The source of the ES module that Deno gets when users' code imports a file.
import { createRequire } from "node:module";
import { errorAt } from "../describe_error.ts";
import { expressionFor, generatedSources, pathOf, wrapperOf } from "./generated_modules.ts";
import { effect, EFFECT_SCHEMA_MODULE } from "./imported_files.ts";
import { importMetaOf } from "./resolve.ts";
import { commonJsDeclarations, importTypeOf, isCommonJs, readCode, withoutTypeAttributes } from "./source.ts";

/** Runs a CommonJS file or reads a file of data at once, because a wrapper needs the names of the exports. */
export function wrapperOfFile(path: string): string {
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

function esModuleOfFile(path: string, url: string): string {
  if (importTypeOf(path) !== "code") return wrapperOfFile(path);
  const code = readCode(path);
  return isCommonJs(code, path) ? wrapperOfFile(path) : withBunScope(withoutTypeAttributes(code, path), path, url);
}

/** Each module imports itself first, which is how the resolve hook learns that Deno has compiled the module. */
export function loadForImport(url: string): string {
  return `import ${JSON.stringify(url)};${generatedSources.get(url) ?? esModuleOfFile(pathOf(url)!, url)}`;
}
