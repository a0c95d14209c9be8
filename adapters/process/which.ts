import { delimiter, isAbsolute, join } from "node:path";
import { programFileNames } from "../../core/agents/windows_programs.ts";
import { Failure } from "../../core/base/failure.ts";
import { ancestors } from "../../core/base/paths.ts";
import { inspectPath } from "../fs/files.ts";

export const IS_WINDOWS = Deno.build.os === "windows";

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
  const names = IS_WINDOWS ? programFileNames(program, Deno.env.get("PATHEXT")) : [program];
  // On Windows an entry may be in quotes.
  const folders = (IS_WINDOWS ? searchPath.replaceAll('"', "") : searchPath).split(delimiter);
  for (const folder of folders.filter(isAbsolute)) {
    const path = names.map((name) => join(folder, name)).find(isExecutable);
    if (path) return path;
  }
  return null;
}

function firstExisting(paths: readonly string[]): string | undefined {
  return paths.find((path) => inspectPath(path));
}

/** On Windows the `bash` on PATH starts WSL, which is another system, so the one that comes with Git is used. */
function findGitBash(): string | undefined {
  const git = which("git");
  // Git's own folder is at most three above the program, as in Git\mingw64\bin\git.exe.
  const folders = git ? ancestors(git).slice(1, 4) : [];
  const programFiles = Deno.env.get("ProgramFiles");
  if (programFiles) folders.push(join(programFiles, "Git"));
  return firstExisting(folders.map((folder) => join(folder, "bin", "bash.exe")));
}

/** The shell that runs blocks and command lines. It is bash if there is one, and otherwise sh. */
export function findShell(): string {
  if (!IS_WINDOWS) return which("bash") ?? firstExisting(["/bin/bash"]) ?? which("sh") ?? "/bin/sh";
  const shell = findGitBash() ?? which("sh");
  if (shell) return shell;
  throw new Failure(
    "a shell command needs the bash of Git for Windows; install that with `winget install Git.Git`, or put git on PATH",
  );
}

/**
 * Windows looks for a program in the current folder before PATH, and that folder may be anyone's project. This turns
 * that search off for slash and for all that slash starts, such as the batch file in which npm calls `node`.
 */
export function keepProgramsOffCurrentFolder(): void {
  if (IS_WINDOWS) Deno.env.set("NoDefaultCurrentDirectoryInExePath", "1");
}
