import { basename, dirname, join } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import type { FolderItem } from "../../core/convert/skills/folder_item.ts";
import { inspectPath, listFolder, systemReason } from "./files.ts";
import { createFile, PathTaken, remove, temporaryPathBeside } from "./write_file.ts";

/** The `path` and `text` of a skill's `SKILL.md`, and all else that goes in its folder. */
interface Skill {
  readonly path: string;
  readonly text: string;
  readonly items: readonly FolderItem[];
}

function permissionsOf(path: string): number {
  return (Deno.statSync(path).mode ?? 0o777) & 0o777;
}

function createItem(item: FolderItem, folder: string): void {
  const path = join(folder, item.name);
  // A file that slash makes may lie in a folder that the original lacks.
  if (item.kind === "text") Deno.mkdirSync(dirname(path), { recursive: true });
  switch (item.kind) {
    case "folder":
      // A private folder stays private, but its owner must be able to fill it.
      return Deno.mkdirSync(path, { mode: permissionsOf(item.from) | 0o700 });
    case "link":
      return Deno.symlinkSync(item.to, path);
    case "text":
      return createFile(path, item.text, 0o666);
    case "file":
      return createFile(path, Deno.readFileSync(item.from), permissionsOf(item.from));
  }
}

/** Builds the folder under a temporary name, so that it appears whole or not at all when `publish` renames it. */
function withDraft({ path, text, items }: Skill, publish: (draft: string, folder: string) => void): void {
  const folder = dirname(path);
  const draft = temporaryPathBeside(folder);
  try {
    Deno.mkdirSync(draft, { recursive: true });
    for (const item of items) createItem(item, draft);
    // This file comes last, so that no agent takes half a draft for a skill.
    createFile(join(draft, basename(path)), text, 0o666);
    publish(draft, folder);
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(`cannot write ${folder}: ${systemReason(error)}`);
  } finally {
    remove(draft);
  }
}

type Move = readonly [from: string, to: string];

/** What lies at a path, with no link followed. */
function entryAt(path: string): Deno.FileInfo | null {
  try {
    return Deno.lstatSync(path);
  } catch {
    return null;
  }
}

/** A rename that overwrites nothing, and is added to `done` so that it can be undone. */
function move(from: string, to: string, done: Move[]): void {
  if (entryAt(to)) throw new PathTaken(`${to} is there already`);
  Deno.renameSync(from, to);
  done.push([from, to]);
}

/** Moves a draft to `target`. Where a folder is there already, the draft's entries join those in it. */
function merge(draft: string, target: string, done: Move[]): void {
  if (!entryAt(target)?.isDirectory || !entryAt(draft)?.isDirectory) return move(draft, target, done);
  for (const { name } of listFolder(draft)) merge(join(draft, name), join(target, name), done);
}

/** Removes the files and folders of a copy, in order. Call `deferSignals` beforehand, so that no half is left. */
export function removeCopy(paths: readonly string[]): void {
  for (const path of paths) {
    try {
      Deno.removeSync(path, { recursive: true });
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw new Failure(`cannot remove ${path}: ${systemReason(error)}`);
    }
  }
}

/** Writes the folder of a new skill, or throws `PathTaken`. Call `deferSignals` beforehand, as for `writeWhole`. */
export function addSkillFolder(skill: Skill): void {
  withDraft(skill, (draft, folder) => {
    try {
      // A rename fails where a file, a link or a folder with anything in it has the name.
      Deno.renameSync(draft, folder);
    } catch (error) {
      throw inspectPath(folder) ? new PathTaken(`${folder} is there already`) : error;
    }
  });
}

/**
 * Writes a skill in the place of the `outgoing` names in its folder, and leaves all else there. If `outgoing` is null,
 * the skill takes the place of the link or file that has its folder's name. No link is followed.
 */
export function refreshSkillFolder(skill: Skill, outgoing: readonly string[] | null): void {
  withDraft(skill, (draft, folder) => {
    const bin = temporaryPathBeside(folder);
    const paths = outgoing?.map((name) => join(folder, name)) ?? [folder];
    Deno.mkdirSync(bin);
    const done: Move[] = [];
    try {
      paths.forEach((path, index) => move(path, join(bin, String(index)), done));
      merge(draft, folder, done);
    } catch (error) {
      // If something cannot be put back, the rename throws, and the bin stays.
      for (const [from, to] of done.toReversed()) Deno.renameSync(to, from);
      remove(bin);
      throw error;
    }
    remove(bin);
  });
}
