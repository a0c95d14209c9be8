import { delimiter, isAbsolute, join } from "node:path";
import { ancestors } from "../../core/base/paths.ts";
import { inspectPath } from "../fs/files.ts";

export const IS_WINDOWS = Deno.build.os === "windows";

/** Where a program lies on `PATH`. Relative entries are passed over, since a project could fill them. */
export function which(program: string, searchPath = Deno.env.get("PATH") ?? ""): string | null {
  const endings = IS_WINDOWS ? [".exe", ".cmd", ".bat"] : [""];
  for (const folder of searchPath.split(delimiter).filter(isAbsolute)) {
    for (const path of endings.map((ending) => join(folder, program + ending))) {
      try {
        const { isFile, mode } = Deno.statSync(path);
        if (isFile && (IS_WINDOWS || mode! & 0o111)) return path;
      } catch { /* It is not in this folder. */ }
    }
  }
  return null;
}

/** bash where there is one. On Windows that is Git's: the `bash` on PATH starts another system. */
export function findShell(): string {
  const git = IS_WINDOWS ? which("git") : null;
  const usual = git ? ancestors(git).map((folder) => join(folder, "bin", "bash.exe")) : ["/bin/bash"];
  return (IS_WINDOWS ? null : which("bash")) ?? usual.find((path) => inspectPath(path)) ?? which("sh") ?? "/bin/sh";
}
