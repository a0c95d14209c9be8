import { join } from "node:path";
import { VERSION } from "../../../../core/base/version.ts";
import { writeCache } from "../../../fs/write_file.ts";
import { digest } from "../../fingerprint.ts";

/** The compiled form of one file, kept on disk for as long as its source and slash's version stay the same. */
export class CompileCache {
  readonly #file: string;
  /** The cache file starts with this, and the code follows. */
  readonly #stamp: string;

  constructor(cacheFolder: string, path: string, source: string, isAsync: boolean) {
    this.#file = join(cacheFolder, "compiled", digest(`${isAsync} ${path}`));
    this.#stamp = digest(VERSION + source);
  }

  /** The compiled code, or null if there is none or it is stale. */
  read(): string | null {
    try {
      const text = Deno.readTextFileSync(this.#file);
      return text.startsWith(this.#stamp) ? text.slice(this.#stamp.length) : null;
    } catch {
      return null;
    }
  }

  write(code: string): void {
    writeCache(this.#file, this.#stamp + code);
  }
}
