import { basename, dirname, join } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import type { FolderItem } from "../../core/write/skill_folder.ts";
import { inspectPath, systemReason } from "./files.ts";
import { createFile, PathTaken, remove } from "./write_file.ts";

function temporaryPathBeside(folder: string): string {
  return join(dirname(folder), `.slash-${crypto.randomUUID()}.tmp`);
}

function createItem(item: FolderItem, folder: string): void {
  const path = join(folder, item.name);
  switch (item.kind) {
    case "folder":
      return Deno.mkdirSync(path);
    case "link":
      return Deno.symlinkSync(item.to, path);
    case "file": {
      const mode = Deno.statSync(item.from).mode ?? 0o666;
      return createFile(path, Deno.readFileSync(item.from), mode & 0o777);
    }
  }
}

/** The old folder is moved aside, and is put back if the new one cannot take its place. A link is not followed. */
function replaceFolder(folder: string, draft: string): void {
  const old = temporaryPathBeside(folder);
  Deno.renameSync(folder, old);
  try {
    Deno.renameSync(draft, folder);
  } catch (error) {
    Deno.renameSync(old, folder);
    throw error;
  }
  remove(old);
}

function addFolder(folder: string, draft: string): void {
  try {
    // A rename fails where a file, a link or a folder with anything in it has the name.
    Deno.renameSync(draft, folder);
  } catch (error) {
    throw inspectPath(folder) ? new PathTaken(`${folder} is there already`) : error;
  }
}

/**
 * Writes the folder of a skill whole or not at all. `path` and `text` are those of its `SKILL.md`. Without `replace`,
 * whatever is there already stays, and `PathTaken` is thrown. Call `deferSignals` beforehand, as for `writeWhole`.
 */
export function writeSkillFolder(path: string, text: string, items: readonly FolderItem[], replace: boolean): void {
  const folder = dirname(path);
  const draft = temporaryPathBeside(folder);
  try {
    Deno.mkdirSync(draft, { recursive: true });
    for (const item of items) createItem(item, draft);
    // This file comes last, so that no agent takes half a draft for a skill.
    createFile(join(draft, basename(path)), text, 0o666);
    if (replace) replaceFolder(folder, draft);
    else addFolder(folder, draft);
  } catch (error) {
    throw error instanceof PathTaken ? error : new Failure(`cannot write ${folder}: ${systemReason(error)}`);
  } finally {
    remove(draft);
  }
}
