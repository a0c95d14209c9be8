import nodeModule from "node:module";
import { fileURLToPath } from "node:url";
import { messageOfThrown, MISSING_EXPORT } from "../describe_error.ts";
import { propertiesOf, type UserObject } from "../user_values.ts";
import { loadForImport } from "./es_module.ts";
import { codeUrlOf, generatedSources, generateModule, pathOf } from "./generated_modules.ts";
import { importError } from "./resolve.ts";
import { compileTypeScript, namesImportedFrom, readSource } from "./source.ts";

/** The modules that Deno has compiled, by URL, each with the URLs of its imports. */
export const compiledModules = new Map<string, string[]>();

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
export function requireEsModule(path: string): unknown {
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
