import { join } from "node:path";
import { inspectPath } from "../../fs/files.ts";
import { propertiesOf, type UserObject } from "../user_values.ts";
import { importModule } from "./hooks.ts";
import { recordFingerprint } from "./imported_files.ts";
import { loadLibrariesFor } from "./load_libraries.ts";
import { manifestOf, resolveImport } from "./resolve.ts";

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

/** The real path of the file that starts a mod or plugin, which is a file or a package's folder. */
export function entryOf(path: string): string {
  const found = inspectPath(path);
  if (!found) throw new Error("there is no such file");
  return found.kind === "folder" ? entryOfPackage(found.real) : found.real;
}

/** The exports of a mod or plugin. */
export async function importFile(path: string): Promise<UserObject> {
  recordFingerprint(path);
  const entry = entryOf(path);
  await loadLibrariesFor(entry);
  return propertiesOf(await importModule(entry));
}
