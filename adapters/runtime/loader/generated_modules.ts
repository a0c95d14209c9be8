// The URLs under which Deno knows users' files, and the modules that slash writes for users' code to import.
import { fileURLToPath, pathToFileURL } from "node:url";
import { propertiesOf } from "../user_values.ts";

/**
 * Users' files are imported under their own name with this ending. Given the real name, Deno would first parse the file
 * and fetch all its imports itself, and would skip the load hook wherever a `package.json` says "commonjs".
 */
const CODE_ENDING = ".slash.mjs";

/** The values that generated code refers to, since such code has no other way to reach this module. */
export const sharedValues: unknown[] = [];
/** The sources of the modules that stand for no file, by URL. */
export const generatedSources = new Map<string, string>();

/** An expression that gives `value` in generated code. */
export function expressionFor(value: unknown): string {
  return `globalThis.slashSharedValues[${sharedValues.push(value) - 1}]`;
}

export function codeUrlOf(path: string): string {
  return pathToFileURL(path + CODE_ENDING).href;
}

export function pathOf(url = ""): string | null {
  if (!url.startsWith("file:")) return null;
  const path = fileURLToPath(url);
  return path.endsWith(CODE_ENDING) ? path.slice(0, -CODE_ENDING.length) : path;
}

export function isOurUrl(url: string): boolean {
  return generatedSources.has(url) || (url.startsWith("file:") && url.endsWith(CODE_ENDING));
}

/** Gives a URL to the source of a module that is generated on behalf of the file at `path`. */
export function generateModule(source: string, path: string): string {
  const { href } = pathToFileURL(`${path}.slash${generatedSources.size}.mjs`);
  generatedSources.set(href, source);
  return href;
}

/** An ES module that exports the properties of a value, and `extraNames` whether the value has them or not. */
export function wrapperOf(value: unknown, extraNames: readonly string[] = []): string {
  const properties = propertiesOf(value);
  const names = new Set([...Object.getOwnPropertyNames(properties), ...extraNames]);
  names.delete("default");
  const defaultExport = properties.__esModule && "default" in properties ? properties.default : value;
  const exports = Array.from(names, (name) => JSON.stringify(name)).map((name, index) =>
    `let v${index}; try { v${index} = value[${name}]; } catch {} export { v${index} as ${name} };`
  );
  return `const value = ${expressionFor(value)}; export default ${expressionFor(defaultExport)}; ${exports.join("")}`;
}
