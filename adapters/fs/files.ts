import { messageOf } from "../../core/base/failure.ts";
import { FILE_TOO_LARGE, LIMITS } from "../../core/base/limits.ts";
import { below } from "../../core/base/paths.ts";
import type { FileKind, FolderEntry, PathInfo, ReadResult } from "../../core/base/questions.ts";
import { compareText } from "../../core/base/text.ts";
import { realPath, type Spellings } from "./real_path.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function kindOf({ isFile, isDirectory }: Deno.FileInfo | Deno.DirEntry): FileKind {
  if (isFile) return "file";
  return isDirectory ? "folder" : "other";
}

function toFolderEntry(entry: Deno.DirEntry): FolderEntry {
  return { name: entry.name, kind: entry.isSymlink ? "link" : kindOf(entry) };
}

/** The system's reason, without the call and path that Deno adds to it. */
export function systemReason(error: unknown): string {
  return messageOf(error).replace(/ \(os error[^]*/, "").toLowerCase();
}

/** What lies at a path, or null if nothing can be reached there. `knownReal` spares resolving the path. */
export function inspectPath(path: string, spellings?: Spellings, knownReal?: string): PathInfo | null {
  try {
    const info = Deno.statSync(path);
    const found = { kind: kindOf(info), real: knownReal ?? realPath(path, spellings) };
    return info.isFile && info.nlink! > 1 ? { ...found, inode: `${info.dev}:${info.ino}` } : found;
  } catch {
    return null;
  }
}

/** A folder's entries, sorted by name. A missing folder has none, and one that cannot be listed is an error. */
export function listFolder(path: string): FolderEntry[] {
  try {
    // A folder that may be read but not entered gives its names, and then all that is in it would seem to be missing.
    // Only a folder that may be entered can be opened through its own entry `.`.
    const entries = Array.from(Deno.readDirSync(below(path, ".")), toFolderEntry);
    return entries.sort((a, b) => compareText(a.name, b.name));
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound) && inspectPath(path)?.kind === "folder") throw error;
    return [];
  }
}

/** All reads share this buffer. Only the part of it that has been used takes memory. */
let sharedBuffer: Uint8Array | undefined;

/** Reads a file up to one byte past the size limit. The next read overwrites the result. */
function readBytes(path: string): Uint8Array {
  sharedBuffer ??= new Uint8Array(LIMITS.fileBytes + 1);
  const file = Deno.openSync(path);
  try {
    let length = 0;
    while (true) {
      const count = file.readSync(sharedBuffer.subarray(length));
      if (!count) return sharedBuffer.subarray(0, length);
      length += count;
    }
  } finally {
    file.close();
  }
}

/** The same as `readText`, for a path that is known to lead to a regular file. */
export function readRegularFile(path: string): ReadResult {
  try {
    const bytes = readBytes(path);
    if (bytes.length > LIMITS.fileBytes) return { problem: FILE_TOO_LARGE };
    const text = utf8.decode(bytes);
    return text.includes("\0") ? { problem: "has a NUL byte; save it as UTF-8 text" } : { text };
  } catch (error) {
    // The decoder throws a TypeError for bytes that are not UTF-8.
    if (error instanceof TypeError) return { problem: "is not UTF-8 text; save it as UTF-8" };
    return { problem: `cannot be read: ${systemReason(error)}` };
  }
}

/** Reads a regular file as UTF-8 text, if it is within the size limit for a command or configuration file. */
export function readText(path: string): ReadResult {
  try {
    // Opening a FIFO would wait for ever.
    return Deno.statSync(path).isFile ? readRegularFile(path) : { problem: "is not a regular file" };
  } catch (error) {
    return { problem: `cannot be read: ${systemReason(error)}` };
  }
}

/** A file's text, which is empty if the file cannot be read. */
export function textOrEmpty(path: string): string {
  const reading = readText(path);
  return "text" in reading ? reading.text : "";
}
