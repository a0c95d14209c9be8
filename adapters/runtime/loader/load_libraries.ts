import { builtinModules } from "node:module";
import { importsIn } from "../../../core/plugins/may_listen.ts";
import { resolveImport } from "./resolve.ts";
import { OPENCODE_TOOL_MODULES, suppliedModules, ZOD_MODULES } from "./supplied_modules.ts";

/** An import of types alone, which the compiler removes. */
const TYPE_IMPORT = /\bimport\s+type\s*\{[^{}]*\}\s*from\s*["'][^"'\n]+["']/g;

function isMadeOfZod(name: string): boolean {
  return ZOD_MODULES.includes(name) || OPENCODE_TOOL_MODULES.includes(name);
}

/** Whether an import gets a module of slash's. An installed package of the same name comes first. */
function isSupplied(name: string, importer: string): boolean {
  return (isMadeOfZod(name) || suppliedModules.has(name)) && !resolveImport(name, importer, false);
}

/**
 * Loads the libraries that a file of users' code may need, because a hook cannot wait for one in the middle of an
 * import. Each is slow to load, and most mods and tools show in their text that they need few or none.
 */
export async function loadLibrariesFor(path: string): Promise<void> {
  const source = Deno.readTextFileSync(path);
  const imports = importsIn(source.replace(TYPE_IMPORT, "")).filter((name) => !builtinModules.includes(name));
  const mayNeedAny = /\bcreateRequire\b/.test(source) || imports.some((name) => !isSupplied(name, path));

  if (mayNeedAny || imports.some(isMadeOfZod)) await import("./zod_modules.ts");
  if (mayNeedAny || /\bGlob\b/.test(source)) await import("./libraries.ts");
  if (mayNeedAny || /child_process|getBuiltinModule/.test(source)) await import("../exact_environment.ts");
}
