import type { FolderEntry, Found, Kind, Reading } from "../core/ask.ts";
import { messageOf } from "../core/failure.ts";
import { FILE_TOO_LARGE, LIMITS } from "../core/limits.ts";
import { compareText } from "../core/text.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function kindOf({ isFile, isDirectory }: Deno.FileInfo | Deno.DirEntry): Kind {
  return isFile ? "file" : isDirectory ? "folder" : "other";
}

/** The system's reason, without the call and path that Deno adds to it. */
export function systemReason(error: unknown): string {
  return messageOf(error).replace(/ \(os error[^]*/, "").toLowerCase();
}

export function inspectPath(path: string): Found | null {
  try {
    return { kind: kindOf(Deno.statSync(path)), real: Deno.realPathSync(path) };
  } catch {
    return null;
  }
}

/** Throws where the folder is there but cannot be listed. */
export function listFolder(path: string): FolderEntry[] {
  try {
    return Array.from(Deno.readDirSync(path), (entry): FolderEntry => ({
      name: entry.name,
      kind: entry.isSymlink ? "link" : kindOf(entry),
    })).sort((a, b) => compareText(a.name, b.name));
  } catch (error) {
    if (inspectPath(path)?.kind === "folder") throw error;
    return [];
  }
}

/** Reads a command or configuration file. */
export function readText(path: string): Reading {
  try {
    // Opening a FIFO would wait for ever.
    const { isFile, size } = Deno.statSync(path);
    if (!isFile) return { problem: "is not a regular file" };
    if (size > LIMITS.fileBytes) return { problem: FILE_TOO_LARGE };
    const text = utf8.decode(Deno.readFileSync(path));
    return text.includes("\0") ? { problem: "has a NUL byte; save it as UTF-8 text" } : { text };
  } catch (error) {
    return {
      problem: error instanceof TypeError
        ? "is not UTF-8 text; save it as UTF-8"
        : `cannot be read: ${systemReason(error)}`,
    };
  }
}
