import { join } from "node:path";
import { VERSION } from "../../../core/base/version.ts";
import { writeCache } from "../../fs/write_file.ts";
import { digest } from "../fingerprint.ts";
import { STACK_PREFIX } from "./blame.ts";

/** A module's code, ready to be called with `PARAMETERS`. */
export type Runnable = (...values: unknown[]) => unknown;

export const PARAMETERS = [
  "exports",
  "require",
  "module",
  "__filename",
  "__dirname",
  "jitiImport",
  "jitiESMResolve",
  "__importMeta",
] as const;

/** Null if the code is no function body: it has `import`, `export`, types or, unless `async`, an `await` at its top. */
export function toRunnable(code: string, path: string, async: boolean): Runnable | null {
  const address = STACK_PREFIX +
    encodeURIComponent(path).replace(/[()']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  try {
    // The inner function lets a file declare a `require` or a `__dirname` of its own.
    return (0, eval)(
      `(function(${PARAMETERS}){return(${async ? "async " : ""}()=>{${code}\n})()})\n//# sourceURL=${address}`,
    );
  } catch {
    return null;
  }
}

/** The compiled form of a file, kept for as long as its source is the same. */
export function compiledCache(
  folder: string,
  path: string,
  source: string,
  async: boolean,
): { code: string | null; save: (code: string) => string } {
  const [file, stamp] = [join(folder, "compiled", digest(`${async} ${path}`)), digest(VERSION + source)];
  const save = (code: string) => (writeCache(file, stamp + code), code);
  try {
    const text = Deno.readTextFileSync(file);
    return { save, code: text.startsWith(stamp) ? text.slice(stamp.length) : null };
  } catch {
    return { save, code: null };
  }
}
