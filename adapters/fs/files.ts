import { messageOf } from "../../core/base/failure.ts";
import { FILE_TOO_LARGE, LIMITS } from "../../core/base/limits.ts";
import type { FileKind, FolderEntry, PathInfo, ReadResult } from "../../core/base/questions.ts";
import { compareText } from "../../core/base/text.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function kindOf({ isFile, isDirectory }: Deno.FileInfo | Deno.DirEntry): FileKind {
  return isFile ? "file" : isDirectory ? "folder" : "other";
}

/** The system's reason, without the call and path that Deno adds to it. */
export function systemReason(error: unknown): string {
  return messageOf(error).replace(/ \(os error[^]*/, "").toLowerCase();
}

export function inspectPath(path: string): PathInfo | null {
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

let buffer: Uint8Array | undefined;

/** Reads a regular file, of the size of a command or configuration at most. */
export function readText(path: string): ReadResult {
  let file: Deno.FsFile | undefined;
  try {
    // One buffer serves all, and only the part that is used takes memory.
    buffer ??= new Uint8Array(LIMITS.fileBytes + 1);
    file = Deno.openSync(path);
    let length = 0;
    for (let more; (more = file.readSync(buffer.subarray(length))); length += more);
    if (length > LIMITS.fileBytes) return { problem: FILE_TOO_LARGE };
    const text = utf8.decode(buffer.subarray(0, length));
    return text.includes("\0") ? { problem: "has a NUL byte; save it as UTF-8 text" } : { text };
  } catch (error) {
    return {
      problem: error instanceof TypeError
        ? "is not UTF-8 text; save it as UTF-8"
        : `cannot be read: ${systemReason(error)}`,
    };
  } finally {
    file?.close();
  }
}
