import { createHash } from "node:crypto";
import { isInstalled } from "../../core/base/paths.ts";

export function digest(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex").slice(0, 32);
}

/** Changes when a file does. Installed packages are many and seldom edited, so their size and time stand for them. */
export function fingerprint(path: string): string {
  try {
    const { size, mtime, isFile } = Deno.statSync(path);
    return isFile && !isInstalled(path) ? digest(Deno.readFileSync(path)) : `${size} ${mtime?.getTime()}`;
  } catch {
    return "missing";
  }
}

export function isUnchanged(fingerprints: Readonly<Record<string, string>>): boolean {
  return Object.entries(fingerprints).every(([path, earlier]) => fingerprint(path) === earlier);
}
