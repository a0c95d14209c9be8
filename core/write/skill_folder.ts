// What lies beside a skill's SKILL.md, and moves with it.
import { basename, dirname, join } from "node:path";
import { Failure } from "../base/failure.ts";
import { isInside, relativePath } from "../base/paths.ts";
import { askGit, type Asking, inspect, list } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";
import { SKILL_FILE_NAME } from "../check/folder_tree.ts";
import type { Entry } from "../model/entry.ts";

/** Something in a skill's folder. Its `name` is its path from there. */
export type FolderItem =
  | { readonly kind: "folder"; readonly name: string }
  | { readonly kind: "file"; readonly name: string; readonly from: string }
  | { readonly kind: "link"; readonly name: string; readonly to: string };

export interface SkillFolder {
  /** Each folder comes before what it holds. */
  readonly items: readonly FolderItem[];
  readonly losses: readonly string[];
  readonly notes: readonly string[];
}

const NO_FOLDER: SkillFolder = { items: [], losses: [], notes: [] };
const MOST_ITEMS = 10_000;
/** How many ignored files a message names. */
const MOST_NAMED = 5;

/** The paths that git ignores. If it ignores the skill itself, as people often have it do, that says nothing of them. */
function* ignoredAmong(paths: readonly string[], top: string, { project }: TrustScope): Asking<Set<string>> {
  if (!paths.length || !isInside(project, top) || !(yield* inspect(join(project, ".git")))) return new Set();
  const skill = relativePath(project, join(top, SKILL_FILE_NAME));
  const asked = [skill, ...paths.map((path) => relativePath(project, path))];
  const ignored = (yield* askGit({ query: "ignored", project, paths: asked })) ?? [];
  return new Set(ignored.includes(skill) ? [] : ignored.map((path) => join(project, path)));
}

/** A link stays a link if it leads to something in the folder. Null if it leads outside, or nowhere. */
function* linkItem(path: string, top: string): Asking<FolderItem | null> {
  const target = yield* inspect(path);
  if (!target || !isInside(top, target.real)) return null;
  return { kind: "link", name: relativePath(top, path), to: relativePath(dirname(path), target.real) || "." };
}

/** Lists all of a skill's folder but its SKILL.md. What git ignores stays behind, since it often holds secrets. */
export function* listSkillFolder(folder: string, trustScope: TrustScope): Asking<SkillFolder> {
  const top = (yield* inspect(folder))?.real ?? folder;
  const items: FolderItem[] = [];
  const losses: string[] = [];
  const ignoredNames: string[] = [];
  let level = [top];
  while (level.length) {
    const found = [];
    for (const parent of level) {
      for (const { name, kind } of yield* list(parent)) {
        const isSkillFile = parent === top && name === SKILL_FILE_NAME;
        if (!isSkillFile && name !== ".git") found.push({ path: join(parent, name), kind });
      }
    }
    const ignored = yield* ignoredAmong(found.map(({ path }) => path), top, trustScope);
    level = [];
    for (const { path, kind } of found) {
      const name = relativePath(top, path);
      if (ignored.has(path)) {
        ignoredNames.push(name);
      } else if (kind === "folder") {
        items.push({ kind, name });
        level.push(path);
      } else if (kind === "file") {
        items.push({ kind, name, from: path });
      } else {
        const link = kind === "link" ? yield* linkItem(path, top) : null;
        if (link) items.push(link);
        else losses.push(`${name} ${kind === "link" ? "is a link out of its folder" : "is no file"}, and stays behind`);
      }
    }
    if (items.length > MOST_ITEMS) throw new Failure(`its folder is over the limit of ${MOST_ITEMS} files`);
  }
  const named = ignoredNames.slice(0, MOST_NAMED).join(", ");
  return { items, losses, notes: named ? [`the copy goes without what git ignores, such as ${named}`] : [] };
}

/** What moves with a command. Only a skill in a folder of its own has anything. */
export function* readSkillFolder({ definition, path, trustScope }: Entry): Asking<SkillFolder> {
  if (!definition.isSkill || basename(path) !== SKILL_FILE_NAME) return NO_FOLDER;
  return yield* listSkillFolder(dirname(path), trustScope);
}
