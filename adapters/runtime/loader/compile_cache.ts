import { join } from "node:path";
import { VERSION } from "../../../core/base/version.ts";
import { writeCache } from "../../fs/write_file.ts";
import { digest } from "../../plugins/fingerprint.ts";

/** The compiled form of one file, kept on disk for as long as its source and slash's version stay the same. */
export class CompileCache {
  readonly #file: string;
  readonly #sourceDigest: string;

  constructor(cacheFolder: string, path: string, source: string, isAsync: boolean) {
    this.#file = join(cacheFolder, "compiled", digest(`${isAsync} ${path}`));
    this.#sourceDigest = digest(VERSION + source);
  }

  /** The compiled code, or null if there is none, or if the cache file is stale or damaged. */
  read(): string | null {
    try {
      const text = Deno.readTextFileSync(this.#file);
      const code = text.slice(text.indexOf("\n") + 1);
      return text.startsWith(this.#headerOf(code)) ? code : null;
    } catch {
      return null;
    }
  }

  write(code: string): void {
    writeCache(this.#file, this.#headerOf(code) + code);
  }

  /** The first line of the cache file. It ties the code to its source, and shows whether the code is whole. */
  #headerOf(code: string): string {
    return `${this.#sourceDigest} ${digest(code)}\n`;
  }
}
