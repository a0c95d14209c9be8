import { isAbsolute, resolve } from "node:path";
import picomatch from "picomatch";
import { globSync } from "tinyglobby";
import { refuse, refuseOptions } from "./refuse.ts";

interface ScanOptions {
  readonly cwd?: string;
  readonly dot?: boolean;
  readonly absolute?: boolean;
  readonly followSymlinks?: boolean;
  readonly onlyFiles?: boolean;
}

/** An escape, which is kept, or a character that is plain text to Bun and a part of a group to the libraries. */
const ESCAPE_OR_GROUP = /\\.|[()|]/g;

function libraryPattern(pattern: string): string {
  return pattern.replace(ESCAPE_OR_GROUP, (text) => text.length === 1 ? `\\${text}` : text);
}

function withoutFinalSlash(path: string): string {
  return path.replace(/(?<=.)\/$/, "");
}

/** `Bun.Glob`. */
export class Glob {
  constructor(private readonly pattern: string) {}

  match(path: string): boolean {
    // The library drops a `./` from the start of a pattern, and lets no wildcard match one in a path.
    if (this.pattern.startsWith("./") && !path.startsWith("./")) return false;
    const skipsDot = /^(\.|\*\*)(\/|$)/.test(this.pattern);
    const rest = skipsDot ? path.replace(/^\.\//, "") : path;
    return picomatch.isMatch(rest, libraryPattern(this.pattern), { dot: true, posix: true, strictSlashes: true });
  }

  async *scan(options?: string | ScanOptions): AsyncGenerator<string> {
    yield* this.scanSync(options);
  }

  /** Bun takes a folder or an object of options, and its defaults differ from the library's. */
  *scanSync(given: string | ScanOptions = {}): Generator<string> {
    const { pattern } = this;
    const options = typeof given === "string" ? { cwd: given } : given;
    refuseOptions(options, "Bun.Glob", ["throwErrorOnBrokenSymlink"]);
    if (pattern.startsWith("!")) refuse('scanning with a Bun.Glob that starts with "!"');
    const cwd = resolve(options.cwd ?? ".");
    // Bun throws if the folder is missing, where the library would find nothing.
    Deno.statSync(cwd);
    const absolute = options.absolute || isAbsolute(pattern);
    // To the library, `a/**` matches `a` too.
    const paths = globSync(libraryPattern(pattern).replace(/\/\*\*$/, "/**/*"), {
      cwd,
      absolute,
      dot: options.dot ?? false,
      onlyFiles: options.onlyFiles ?? true,
      followSymbolicLinks: options.followSymlinks ?? false,
      expandDirectories: false,
    });
    const prefix = pattern.startsWith("./") && !absolute ? "./" : "";
    for (const path of paths) {
      if (path.endsWith("/") || !pattern.endsWith("/")) yield prefix + withoutFinalSlash(path);
    }
  }
}
