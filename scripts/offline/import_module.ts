// Stands in for adapters/runtime/loader/hooks.ts, because Deno 1.41 has no module hooks. jiti compiles and runs the files.
import { createJiti } from "jiti/static";
import nodeModule, { builtinModules, createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import vm from "node:vm";
import { errorAt } from "../../adapters/runtime/describe_error.ts";
import { effect, EFFECT_SCHEMA_MODULE } from "../../adapters/runtime/loader/imported_files.ts";
import { importMetaOf, notFound, resolveImport } from "../../adapters/runtime/loader/resolve.ts";
import { importTypeOf, readData, readSource } from "../../adapters/runtime/loader/source.ts";
import { suppliedModules } from "../../adapters/runtime/loader/supplied_modules.ts";
import { propertiesOf } from "../../adapters/runtime/user_values.ts";

/** Captures the reason and the line in the compiler's message. */
const COMPILER_ERROR = /^(?:.*?: )?(.*?)(?: \((\d+):\d+\):?)?$/m;
/** Goes before each file's code. Left alone, jiti would hand some imports to Deno, which cannot load them when compiled. */
const PRELUDE = "var slashImportMeta; [require, jitiImport, slashImportMeta] = globalThis.slashLoaders(__filename);";

/** A Babel plugin that replaces `import.meta`, of which jiti knows only Node's part. */
const replaceImportMeta = {
  visitor: {
    MetaProperty(path: { node: { meta: { name: string } }; replaceWith: (node: object) => void }) {
      if (path.node.meta.name === "import") path.replaceWith({ type: "Identifier", name: "slashImportMeta" });
    },
  },
};

const compile = createJiti("/", { fsCache: false }).options.transform!;
// jiti's cache would lie in the project's `node_modules`, or in a folder that all users share.
const jiti = createJiti("/", {
  fsCache: false,
  interopDefault: false,
  transform(options) {
    const path = options.filename!;
    const babel = { plugins: [replaceImportMeta] };
    const { code, error } = compile({ ...options, babel, interopDefault: true, jsx: path.endsWith("x") });
    if (!error) {
      return { code: `${code.replace(/^("use strict";)?/, `$1${PRELUDE}`)}\n//# sourceURL=${pathToFileURL(path)}` };
    }
    const [, reason, line = 1] = COMPILER_ERROR.exec(error.message)!;
    throw errorAt(reason, path, Number(line));
  },
});

function runFile(path: string, isAsync: boolean): unknown {
  const type = importTypeOf(path);
  if (type !== "code") return readData(path, type);
  if (jiti.cache[path]) return jiti.cache[path].exports;
  const exports = jiti.evalModule(readSource(path).replace(/^#!/, "//"), {
    filename: path,
    async: isAsync,
    forceTranspile: true,
  });
  if (EFFECT_SCHEMA_MODULE.test(path)) effect.schemaModule = propertiesOf(jiti.cache[path]).exports;
  return exports;
}

function load(specifier: string, importer: string, isAsync: boolean): unknown {
  const name = specifier.replace(/^node:/, "");
  if (name === "module") return { ...nodeModule, createRequire: requireFrom };
  if (name !== specifier || builtinModules.includes(name)) return createRequire(importer)(specifier);
  const path = resolveImport(specifier, importer, !isAsync);
  if (path) return runFile(path, isAsync);
  if (suppliedModules.has(specifier)) return suppliedModules.get(specifier);
  throw notFound(specifier, importer);
}

function requireFrom(from: string | URL): unknown {
  const importer = String(from).startsWith("file:") ? fileURLToPath(from) : String(from);
  return Object.assign((specifier: string) => load(specifier, importer, false), createRequire(importer));
}

function slashLoaders(importer: string): unknown[] {
  const require = requireFrom(importer);
  const importLater = async (specifier: string) => await load(specifier, importer, true);
  return [require, importLater, { ...importMetaOf(importer), require }];
}

Object.assign(globalThis, { slashLoaders });
// In a stack trace, Deno 1.41 names a file only if its code was given to `eval`.
Object.assign(vm, { runInThisContext: (code: string) => globalThis.eval(code) });

/** Imports a user's file by its real path. */
export async function importModule(path: string): Promise<unknown> {
  const exports = propertiesOf(await runFile(path, true));
  // CommonJS gives its default export by assigning to `module.exports`.
  return exports.__esModule ? exports : { ...exports, default: exports.default ?? exports };
}
