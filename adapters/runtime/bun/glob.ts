import { resolve } from "node:path";
import picomatch from "picomatch";
import { glob, type GlobOptions, globSync } from "tinyglobby";

interface ScanOptions {
  readonly cwd?: string;
  readonly dot?: boolean;
  readonly absolute?: boolean;
  readonly followSymlinks?: boolean;
  readonly onlyFiles?: boolean;
}

/** Bun takes a folder or an object of options, and its defaults differ from the library's. */
function libraryOptions(given: string | ScanOptions = {}): GlobOptions {
  const options = typeof given === "string" ? { cwd: given } : given;
  const cwd = resolve(options.cwd ?? ".");
  // Bun throws if the folder is missing, where the library would find nothing.
  Deno.statSync(cwd);
  return {
    cwd,
    dot: options.dot ?? false,
    absolute: options.absolute ?? false,
    onlyFiles: options.onlyFiles ?? true,
    followSymbolicLinks: options.followSymlinks ?? false,
    expandDirectories: false,
  };
}

function withoutFinalSlash(path: string): string {
  return path.replace(/(?<=.)\/$/, "");
}

/** `Bun.Glob`. */
export class Glob {
  constructor(private readonly pattern: string) {}

  match(path: string): boolean {
    return picomatch.isMatch(path, this.pattern, { dot: true });
  }

  async *scan(options?: string | ScanOptions): AsyncGenerator<string> {
    const paths = await glob(this.pattern, libraryOptions(options));
    yield* paths.map(withoutFinalSlash);
  }

  *scanSync(options?: string | ScanOptions): Generator<string> {
    const paths = globSync(this.pattern, libraryOptions(options));
    yield* paths.map(withoutFinalSlash);
  }
}
