// Turns the text of a user's file into what Deno can run.
import nodeModule, { createRequire } from "node:module";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf } from "../../../core/base/failure.ts";
import { errorAt } from "../describe_error.ts";
import { compilerFault } from "./compiler_fault.ts";
import { recordFingerprint } from "./imported_files.ts";
import { resolveImport } from "./resolve.ts";

const SOURCE_MAP_COMMENT = "//# sourceMappingURL=data:application/json;base64,";
/** In compiled code, a decorator starts a line, or follows `export` or `=`. */
const DECORATOR = /(?:^\s*|export |default |= )@(?=[\w$(])/gm;
/** TypeScript's `import a = require(…)`, up to the name, and its `export =`. */
const IMPORT_EQUALS = /\bimport(?=\s+[\w$]+\s*=\s*require\b)/g;
const EXPORT_EQUALS = /\bexport(?=\s*=[^=])/g;
/** Captures what precedes an import's attribute, the specifier, and the type. */
const TYPE_ATTRIBUTE = /(\bfrom\s*["']([^"'\n]+)["']\s*)with\s*\{\s*["']?type["']?\s*:\s*["'](\w+)["'][\s,]*\}/g;
/** The files that are ES modules whatever they hold. */
const ES_MODULE_FILE = /\.(m[jt]s|[jt]sx)$/;

type DataType = "json" | "jsonc" | "toml" | "yaml" | "text";

/** How each type of file that is not code is read. `libraries.ts` adds JSONC, TOML and YAML. */
export const parsers: Partial<Record<DataType, (source: string) => unknown>> = { json: JSON.parse, text: String };

/** The variables of CommonJS that Bun gives to an ES module too, each with its twin in `import.meta`. */
const COMMON_JS_NAMES = { require: "require", __dirname: "dirname", __filename: "filename" };

/** What importing a file gives. That depends on the file's name alone. */
export function importTypeOf(path: string): DataType | "code" {
  const extension = extname(path).slice(1);
  if (extension === "json" || extension === "jsonc" || extension === "toml" || extension === "yaml") return extension;
  if (extension === "yml") return "yaml";
  return /^[cm]?[jt]sx?$/.test(extension) ? "code" : "text";
}

export function readSource(path: string): string {
  recordFingerprint(path);
  if (path.endsWith(".node")) throw new Error(`${path} is a native addon, which slash cannot load`);
  return new TextDecoder().decode(Deno.readFileSync(path));
}

/** The value of a file that is not code. */
export function readData(path: string, type: DataType): unknown {
  const source = readSource(path);
  try {
    return parsers[type]!(source);
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error).split("\n")[0]}`);
  }
}

/** Whether a position is outside all strings and comments. Only there does a stray character break the syntax. */
function isInCode(code: string, position: number): boolean {
  try {
    nodeModule.stripTypeScriptTypes(`${code.slice(0, position)} ¤ ${code.slice(position)}`, { mode: "transform" });
    return false;
  } catch {
    return true;
  }
}

/** Deno's compiler leaves `import a = require(…)` and `export =` as they are. */
function withPlainRequire(code: string): string {
  return code
    .replace(IMPORT_EQUALS, (text, position, all) => isInCode(all, position) ? "const " : text)
    .replace(EXPORT_EQUALS, (text, position, all) => isInCode(all, position) ? "module.exports" : text);
}

/** Drops each attribute that asks for the type that a file has anyway, so that all imports of the file are alike. */
export function withoutTypeAttributes(code: string, path: string): string {
  return code.replace(TYPE_ATTRIBUTE, (text, start, specifier, type, position) => {
    const imported = resolveImport(specifier, path, false);
    if (!imported || importTypeOf(imported) !== type || !isInCode(code, position)) return text;
    return start + text.slice(start.length).replace(/./g, " ");
  });
}

/** The compiler that knows JSX and decorators is reached only through `require`, which hands its output to a module. */
function compileAsRequireDoes(path: string): string {
  let compiled = "";
  const module = { _compile: (code: string) => compiled = code };
  createRequire(path).extensions[".cjs"]!(module as unknown as NodeJS.Module, path);
  return compiled.replace(/^#!/, "//");
}

/** That compiler reads only files, and refuses `import a = require(…)` in an ES module, so such a file is copied. */
function compileDecorators(source: string, path: string): string {
  const plain = withPlainRequire(source);
  if (plain === source) return compileAsRequireDoes(path);
  const copy = Deno.makeTempFileSync({ prefix: "slash-", suffix: extname(path) });
  try {
    Deno.writeTextFileSync(copy, plain);
    return compileAsRequireDoes(copy);
  } finally {
    Deno.removeSync(copy);
  }
}

function compileWithSourceMap(source: string, path: string): string {
  if (path.endsWith("x")) return compileAsRequireDoes(path);
  const code = nodeModule.stripTypeScriptTypes(source, { mode: "transform", sourceMap: true });
  const hasDecorator = [...code.matchAll(DECORATOR)].some(({ index }) => isInCode(code, index));
  return hasDecorator ? compileDecorators(source, path) : code;
}

export function compileTypeScript(source: string, path: string): string {
  let compiled: string;
  try {
    compiled = withPlainRequire(compileWithSourceMap(source, path));
  } catch (error) {
    const { reason, line } = compilerFault(error);
    throw errorAt(reason, path, line);
  }
  // The compiler moves lines, and its source map does not know the file's name.
  const mapStart = compiled.lastIndexOf(SOURCE_MAP_COMMENT) + SOURCE_MAP_COMMENT.length;
  const { mappings } = JSON.parse(atob(compiled.slice(mapStart)));
  // The first line is left empty, so that code which is put there moves no column of the map.
  const map = { version: 3, sources: [pathToFileURL(path).href], names: [], mappings: `;${mappings}` };
  return `\n${compiled.slice(0, mapStart)}${btoa(JSON.stringify(map))}`;
}

/** A file of code as JavaScript. */
export function readCode(path: string): string {
  // Code may be put before the first line, and a `#!` is allowed nowhere else.
  const source = readSource(path).replace(/^#!/, "//");
  return /\.([cm]?ts|[jt]sx)$/.test(path) ? compileTypeScript(source, path) : source;
}

/** As in Bun, a file is CommonJS unless it has syntax that only an ES module may have. No `package.json` has a say. */
export function isCommonJs(code: string, path: string): boolean {
  if (ES_MODULE_FILE.test(path)) return false;
  try {
    new Function("exports", "require", "module", "__filename", "__dirname", code);
    return true;
  } catch {
    return false;
  }
}

/** A CommonJS file as JavaScript, or null for an ES module. */
export function commonJsCodeOf(path: string): string | null {
  if (ES_MODULE_FILE.test(path)) return null;
  const code = readCode(path);
  if (!isCommonJs(code, path)) return null;
  if (!path.endsWith("ts")) return code;
  // Deno applies no source map to CommonJS. Blanking the types moves no line, but fails on syntax such as an enum.
  try {
    const blanked = nodeModule.stripTypeScriptTypes(withPlainRequire(readSource(path)));
    return isCommonJs(blanked, path) ? blanked : code;
  } catch {
    return code;
  }
}

/** Whether code seems to declare a name: by assigning to it, as a function, or in an import or a pattern. */
function declares(code: string, name: string): boolean {
  const inBraces = String.raw`[{,:]\s*${name}\s*(,[\w\s,:$]*)?\}\s*(=|from)`;
  return new RegExp(String.raw`(?<![.\w$])${name}\s*=[^=>]|\b(function|import|as)\s+${name}\b|${inBraces}`).test(code);
}

/** Declares the variables of CommonJS that an ES module uses but does not declare. */
export function commonJsDeclarations(code: string): string {
  return Object.entries(COMMON_JS_NAMES)
    .filter(([name]) => code.includes(name) && !declares(code, name))
    .map(([name, twin]) => `var ${name} = import.meta.${twin};`)
    .join("");
}

/** The names that code lists in braces when it imports from `specifier`. */
export function namesImportedFrom(specifier: string, code: string): string[] {
  const lists = code.matchAll(/\{([^{}]*)\}\s*from\s*["']([^"']+)/g);
  return [...lists].filter(([, , from]) => from === specifier).flatMap(([, names]) => names!.match(/[\w$]+/g) ?? []);
}
