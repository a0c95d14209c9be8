import { dirname, join } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import { systemReason } from "./files.ts";

/** The failure to write a new file because something already lies at its path. */
export class PathTaken extends Failure {}

/** An unused name in the same folder, from which a rename to `path` is a single step. */
export function temporaryPathBeside(path: string): string {
  return join(dirname(path), `.slash-${crypto.randomUUID()}.tmp`);
}

/** The permissions of the regular file at a path, or null where there is none. */
function modeOf(path: string): number | null {
  try {
    const { isFile, mode } = Deno.statSync(path);
    return isFile && mode !== null ? mode & 0o777 : null;
  } catch {
    return null;
  }
}

/** Writes from the start of an open file, and closes it. */
function fill(file: Deno.FsFile, bytes: Uint8Array): void {
  try {
    let written = 0;
    while (written < bytes.length) written += file.writeSync(bytes.subarray(written));
  } finally {
    file.close();
  }
}

/** Creates a file with `mode` less the umask. `Deno.writeTextFileSync` would set the mode as given. */
export function createFile(path: string, content: string | Uint8Array, mode: number): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  fill(Deno.openSync(path, { write: true, createNew: true, mode }), bytes);
}

function replaceFile(path: string, draft: string, text: string, mode: number): void {
  const keptMode = modeOf(path);
  createFile(draft, text, keptMode ?? mode);
  // A disk that has no permissions gives all files the same, and may refuse to set them.
  if (keptMode !== null && keptMode !== modeOf(draft) && Deno.build.os !== "windows") Deno.chmodSync(draft, keptMode);
  Deno.renameSync(draft, path);
}

/** Takes the name with an empty file, which fails where the name is taken, and puts the draft in that file's place. */
function reserveAndRename(draft: string, path: string): void {
  createFile(path, "", 0o600);
  try {
    Deno.renameSync(draft, path);
  } catch (error) {
    remove(path);
    throw error;
  }
}

/** Gives a draft its name, and fails where the name is taken, which a plain rename would not. */
function publishNew(draft: string, path: string): void {
  try {
    Deno.linkSync(draft, path);
  } catch {
    // Some disks, such as exFAT and many shared folders, have no hard links. Each system has its own error for that.
    reserveAndRename(draft, path);
  }
}

function addFile(path: string, draft: string, text: string, mode: number): void {
  createFile(draft, text, mode);
  try {
    publishNew(draft, path);
  } catch (error) {
    throw error instanceof Deno.errors.AlreadyExists ? new PathTaken(`${path} is there already`) : error;
  }
}

/**
 * Writes a file whole or not at all, with its folders. A new file gets `mode` less the umask, and a replaced one keeps
 * its mode. Without `replace`, whatever is there already stays, and `PathTaken` is thrown.
 *
 * The text goes to a temporary file first. Call `deferSignals` beforehand, so that an interrupt cannot leave that behind.
 */
export function writeWhole(path: string, text: string, { replace = true, mode = 0o666 } = {}): void {
  const draft = temporaryPathBeside(path);
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    if (replace) replaceFile(path, draft, text, mode);
    else addFile(path, draft, text, mode);
  } catch (error) {
    throw error instanceof PathTaken ? error : new Failure(`cannot write ${path}: ${systemReason(error)}`);
  } finally {
    remove(draft);
  }
}

/** Puts a new file with the same owner, group and mode in a file's place. Returns false if that is not permitted. */
function replaceWithLike(path: string, text: string, { uid, gid, mode }: Deno.FileInfo): boolean {
  const draft = temporaryPathBeside(path);
  try {
    createFile(draft, text, 0o600);
    if (Deno.build.os !== "windows") {
      Deno.chownSync(draft, uid, gid);
      Deno.chmodSync(draft, mode! & 0o7777);
    }
    Deno.renameSync(draft, path);
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return false;
    throw error;
  } finally {
    remove(draft);
  }
}

/** Writes over a file's text. The file is never emptied first, so its old text needs no new space to be put back. */
function overwrite(path: string, text: string): void {
  const bytes = new TextEncoder().encode(text);
  fill(Deno.openSync(path, { write: true }), bytes);
  Deno.truncateSync(path, bytes.length);
}

/**
 * Changes a file's text, whole or not at all, and keeps its hard links, owner, group and mode. Where a new file could
 * not keep those, the old one is written over. Call `deferSignals` beforehand, so that no interrupt cuts that short.
 */
export function editFile(path: string, before: string, after: string): void {
  try {
    const info = Deno.statSync(path);
    const hasOtherNames = info.nlink! > 1;
    if (!hasOtherNames && replaceWithLike(path, after, info)) return;
    try {
      overwrite(path, after);
    } catch (error) {
      overwrite(path, before);
      throw error;
    }
  } catch (error) {
    throw new Failure(`cannot write ${path}: ${systemReason(error)}`);
  }
}

/** Changes the letter case of a file's name. Where a disk ignores case, a direct rename may do nothing. */
export function respell(from: string, to: string): void {
  const between = temporaryPathBeside(from);
  try {
    Deno.renameSync(from, between);
    Deno.renameSync(between, to);
  } catch (error) {
    throw new Failure(`cannot rename ${from}: ${systemReason(error)}`);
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

/** Writes a file that only this user can read. A failure is ignored, since a missing cache only costs time. */
export function writeCache(path: string, text: string): void {
  try {
    writeWhole(path, text, { mode: 0o600 });
  } catch { /* The home folder may be read-only. */ }
}
