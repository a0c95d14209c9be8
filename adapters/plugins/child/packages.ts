// What imports of packages need, and what a `require`, which cannot wait, may need.
import { createJiti } from "jiti";
import { fileURLToPath, pathToFileURL } from "node:url";
import { transform } from "sucrase";

const jiti = createJiti("/", { fsCache: false, tryNative: false });

/** The file that an import of a package names; null if there is none. */
export function resolvePackage(specifier: string, from: string, isRequire: boolean): string | null {
  const conditions = ["node", isRequire ? "require" : "import"];
  const found = jiti.esmResolve(specifier, { parentURL: pathToFileURL(from).href, conditions, try: true });
  return found?.startsWith("file:") ? fileURLToPath(found) : null;
}

/** Turns a module into CommonJS, line for line. An SDK is megabytes, which jiti's compiler would take 20 s over. */
export function compileQuickly(source: string, filePath: string): string {
  const transforms = /\.[cm]?tsx?$/.test(filePath) ? ["typescript", "imports"] as const : ["imports"] as const;
  return transform(source, { filePath, transforms: [...transforms], disableESTransforms: true }).code.replaceAll(
    "import.meta",
    "__importMeta",
  );
}
