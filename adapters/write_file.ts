import { dirname, join } from "node:path";
import { Failure } from "../core/failure.ts";
import { systemReason } from "./files.ts";

/** Writes a file whole or not at all, with its folders. Without `replace`, whatever is there already stays. */
export function writeWhole(path: string, text: string, { replace = true, mode = 0o666 } = {}): void {
  const draft = join(dirname(path), `.slash-${crypto.randomUUID()}.tmp`);
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(draft, text, { createNew: true, mode });
    // Unlike a rename, a link fails where the name is taken.
    if (replace) Deno.renameSync(draft, path);
    else Deno.linkSync(draft, path);
  } catch (error) {
    throw new Failure(`cannot write ${path}: ${systemReason(error)}`);
  } finally {
    remove(draft);
  }
}

/** Removes a file or folder, and says whether it did. */
export function remove(path: string): boolean {
  try {
    Deno.removeSync(path, { recursive: true });
    return true;
  } catch {
    return false;
  }
}

/** A cache that cannot be written only costs time. */
export function writeCache(path: string, text: string): void {
  try {
    writeWhole(path, text, { mode: 0o600 });
  } catch { /* The home folder may be read-only. */ }
}
