import { join } from "node:path";
import { inspectPath } from "../../fs/files.ts";
import { propertiesOf, type UserObject } from "../user_values.ts";
import { recordFingerprint } from "./loaded_modules.ts";
import { type CompileListener, ModuleLoader } from "./module_loader.ts";

/** All files share one loader, so that a module that several of them import runs once. */
let sharedLoader: ModuleLoader | undefined;

/** The file that the `exports` of a `package.json` offers as a plugin, by the first subpath or condition that fits. */
function pluginTargetOf(exports: unknown): unknown {
  if (typeof exports === "string" || !exports) return exports;
  const targets = propertiesOf(exports);
  return pluginTargetOf(targets["./server"] ?? targets["."] ?? targets.bun ?? targets.import ?? targets.default);
}

async function importPackage(folder: string, loader: ModuleLoader): Promise<unknown> {
  const manifestPath = join(folder, "package.json");
  const manifest = propertiesOf(await loader.importPath(manifestPath));
  const names = [pluginTargetOf(manifest.exports), "index", manifest.main].filter(Boolean);
  const specifiers = names.map((name) => `./${name}`);
  const existing = specifiers.find((specifier) => loader.resolver.resolve(specifier, manifestPath, false));
  // If none exists, importing the first gives an error that names it.
  return await loader.importSpecifier(existing ?? specifiers[0]!, manifestPath);
}

/** The exports of a mod or plugin, which is a file or a package's folder. */
export async function importFile(path: string, cacheFolder: string, onCompile: CompileListener): Promise<UserObject> {
  sharedLoader ??= new ModuleLoader(cacheFolder, onCompile);
  recordFingerprint(path);
  const found = inspectPath(path);
  if (!found) throw new Error("there is no such file");
  const importing = found.kind === "folder"
    ? importPackage(found.real, sharedLoader)
    : sharedLoader.importPath(found.real);
  const exports = propertiesOf(await importing);
  if (exports.__esModule) return exports;
  // CommonJS gives its default export by assigning to `module.exports`.
  return { ...exports, default: exports.default ?? exports };
}
