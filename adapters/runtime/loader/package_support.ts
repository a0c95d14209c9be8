// The libraries that only imports of packages and calls of `require` need. They are slow to load, so this module is
// imported on demand.
import { createJiti } from "jiti";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Transform, transform } from "sucrase";
import { compileBundle } from "./compile_bundle.ts";
import { isTypeScript } from "./file_types.ts";

const jiti = createJiti("/", { fsCache: false, tryNative: false });

/** The file that an import of a package names, or null if there is none. */
export function resolvePackage(specifier: string, importer: string, isRequire: boolean): string | null {
  const conditions = ["node", isRequire ? "require" : "import"];
  const url = jiti.esmResolve(specifier, { parentURL: pathToFileURL(importer).href, conditions, try: true });
  return url?.startsWith("file:") ? fileURLToPath(url) : null;
}

/**
 * Turns a module into CommonJS, keeping its line numbers. Packages are compiled with Sucrase because an SDK can be
 * megabytes long, and jiti's compiler would take 20 seconds over that.
 */
export function compileToCommonJs(source: string, filePath: string): string {
  const bundle = compileBundle(source, filePath, false);
  if (bundle !== null) return bundle;
  const transforms: Transform[] = isTypeScript(filePath) ? ["typescript", "imports"] : ["imports"];
  const { code } = transform(source, { filePath, transforms, disableESTransforms: true });
  return code.replaceAll("import.meta", "__importMeta");
}
