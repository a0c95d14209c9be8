import { builtinModules } from "node:module";
import { join } from "node:path";
import { importsIn } from "../../../core/plugins/may_listen.ts";
import { inspectPath } from "../../fs/files.ts";
import { propertiesOf, type UserObject } from "../user_values.ts";
import { importModule } from "./hooks.ts";
import { recordFingerprint } from "./imported_files.ts";
import { manifestOf, resolveImport } from "./resolve.ts";

/** False only for code that imports nothing but Node's own modules, as most mods do. */
function mayNeedLibraries(source: string): boolean {
  return /\b(Glob|createRequire)\b/.test(source) || importsIn(source).some((name) => !builtinModules.includes(name));
}

/** The file that the `exports` of a `package.json` offers as a plugin, by the first subpath or condition that fits. */
function pluginTargetOf(exports: unknown): unknown {
  if (typeof exports === "string" || !exports) return exports;
  const targets = propertiesOf(exports);
  return pluginTargetOf(targets["./server"] ?? targets["."] ?? targets.bun ?? targets.import ?? targets.default);
}

function entryOfPackage(folder: string): string {
  const manifestPath = join(folder, "package.json");
  recordFingerprint(manifestPath);
  const manifest = manifestOf(folder);
  const names = [pluginTargetOf(manifest?.exports), "index", manifest?.main].filter(Boolean);
  for (const name of names) {
    const path = resolveImport(`./${name}`, manifestPath, false);
    if (path) return path;
  }
  throw new Error(`cannot find the module "./${names[0]}"`);
}

/** The exports of a mod or plugin, which is a file or a package's folder. */
export async function importFile(path: string): Promise<UserObject> {
  recordFingerprint(path);
  const found = inspectPath(path);
  if (!found) throw new Error("there is no such file");
  const entry = found.kind === "folder" ? entryOfPackage(found.real) : found.real;
  const source = Deno.readTextFileSync(entry);
  const needsLibraries = mayNeedLibraries(source);
  if (needsLibraries) await import("./libraries.ts");
  // `node:child_process` is slow to load, and many mods have no way to reach it.
  if (needsLibraries || /child_process|getBuiltinModule/.test(source)) await import("../exact_environment.ts");
  return propertiesOf(await importModule(entry));
}
