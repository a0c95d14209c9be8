import { createJiti } from "jiti";
import { fileURLToPath, pathToFileURL } from "node:url";

const jiti = createJiti("/", { fsCache: false, jsx: true, tryNative: false });

/** The file that an import names, found as Bun would; null if there is none. */
export function resolveImport(specifier: string, from: string, isRequire: boolean): string | null {
  const conditions = ["bun", "node", isRequire ? "require" : "import"];
  const found = jiti.esmResolve(specifier, { parentURL: pathToFileURL(from).href, conditions, try: true });
  return found?.startsWith("file:") ? fileURLToPath(found) : null;
}
