import { delimiter, isAbsolute, join } from "node:path";
import { ancestors } from "../../core/base/paths.ts";
import { inspectPath } from "../fs/files.ts";

export const IS_WINDOWS = Deno.build.os === "windows";

const PROGRAM_EXTENSIONS = IS_WINDOWS ? [".exe", ".cmd", ".bat"] : [""];
const EXECUTE_PERMISSIONS = 0o111;

function isExecutable(path: string): boolean {
  try {
    const { isFile, mode } = Deno.statSync(path);
    return isFile && (IS_WINDOWS || (mode! & EXECUTE_PERMISSIONS) !== 0);
  } catch {
    return false;
  }
}

/** Finds a program on `PATH`. Relative entries are skipped, because a project could put its own programs there. */
export function which(program: string, searchPath = Deno.env.get("PATH") ?? ""): string | null {
  for (const folder of searchPath.split(delimiter).filter(isAbsolute)) {
    const path = PROGRAM_EXTENSIONS.map((extension) => join(folder, program + extension)).find(isExecutable);
    if (path) return path;
  }
  return null;
}

function firstExisting(paths: readonly string[]): string | undefined {
  return paths.find((path) => inspectPath(path));
}

function findBash(): string | undefined {
  if (!IS_WINDOWS) return which("bash") ?? firstExisting(["/bin/bash"]);
  // On Windows the `bash` on PATH starts WSL, which is another system, so the one that comes with Git is used.
  const git = which("git");
  return firstExisting(git ? ancestors(git).map((folder) => join(folder, "bin", "bash.exe")) : ["/bin/bash"]);
}

/** The shell that runs blocks and command lines. It is bash if there is one, and otherwise sh. */
export function findShell(): string {
  return findBash() ?? which("sh") ?? "/bin/sh";
}
