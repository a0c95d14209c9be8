import { delimiter, isAbsolute, join } from "node:path";

/** Where a program lies on `PATH`. Relative entries are passed over, since a project could fill them. */
export function which(program: string): string | null {
  const endings = Deno.build.os === "windows" ? [".exe", ".cmd", ".bat"] : [""];
  for (const folder of (Deno.env.get("PATH") ?? "").split(delimiter).filter(isAbsolute)) {
    for (const path of endings.map((ending) => join(folder, program + ending))) {
      try {
        const { isFile, mode } = Deno.statSync(path);
        if (isFile && (Deno.build.os === "windows" || mode! & 0o111)) return path;
      } catch { /* It is not in this folder. */ }
    }
  }
  return null;
}
