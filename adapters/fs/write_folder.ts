import { basename, dirname, join } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import type { FolderItem } from "../../core/write/skill_folder.ts";
import { inspectPath, systemReason } from "./files.ts";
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
  switch (item.kind) {
    case "folder":
      // A private folder stays private, but its owner must be able to fill it.
      return Deno.mkdirSync(path, { mode: permissionsOf(item.from) | 0o700 });
    case "link":
      return Deno.symlinkSync(item.to, path);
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

/** Renames each path to the other of its pair. If one fails, those before it are renamed back. */
function renameAll(pairs: readonly (readonly [string, string])[]): void {
  const done: (readonly [string, string])[] = [];
  try {
    for (const [from, to] of pairs) {
      Deno.mkdirSync(dirname(to), { recursive: true });
      Deno.renameSync(from, to);
      done.push([from, to]);
    }
  } catch (error) {
    for (const [from, to] of done.toReversed()) Deno.renameSync(to, from);
    throw error;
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

/** Replaces the folder of a skill, but for its mode and the `kept` names in it. A link is replaced, and not followed. */
export function replaceSkillFolder(skill: Skill, kept: readonly string[]): void {
  withDraft(skill, (draft, folder) => {
    const old = temporaryPathBeside(folder);
    const { isDirectory } = Deno.lstatSync(folder);
    if (isDirectory && Deno.build.os !== "windows") Deno.chmodSync(draft, permissionsOf(folder) | 0o700);
    const moves = isDirectory ? kept.map((name) => [join(old, name), join(folder, name)] as const) : [];
    renameAll([[folder, old], [draft, folder], ...moves]);
    remove(old);
  });
}
