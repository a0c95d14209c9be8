// What lies beside a skill's SKILL.md, and moves with it.
import { basename, dirname, join } from "node:path";
import { Failure } from "../base/failure.ts";
import { relativePath } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { SKILL_FILE_NAME } from "../collection/folder_tree.ts";
import type { Entry } from "../model/entry.ts";
import { entriesOf, type FolderItem, isLitter, linkItem } from "./folder_item.ts";
import { type Found, privateAmong } from "./private_files.ts";

interface FolderListing {
  /** Each folder comes before what it holds. */
  readonly items: readonly FolderItem[];
  /** The names of what belongs to this folder alone: `.git`, and what may hold secrets. */
  readonly privateNames: readonly string[];
  /** A message for each thing that cannot be copied. */
  readonly losses: readonly string[];
}

export interface SkillFolder extends Pick<FolderListing, "items" | "losses" | "privateNames"> {
  readonly notes: readonly string[];
}

const NO_FOLDER: SkillFolder = { items: [], losses: [], privateNames: [], notes: [] };
const MOST_ITEMS = 10_000;
/** How many private files a message names. */
const MOST_NAMED = 5;

function isGitFolder(name: string): boolean {
  return basename(name) === ".git";
}

/** What lies directly in some of the folders below `top`. */
function* listLevel(folders: readonly string[], top: string): Asking<Found[]> {
  const found: Found[] = [];
  for (const folder of folders) {
    for (const { name, kind } of yield* entriesOf(folder)) {
      if (!isLitter(name)) found.push({ name: relativePath(top, join(folder, name)), kind });
    }
  }
  return found.filter(({ name }) => name !== SKILL_FILE_NAME);
}

/** Lists all of a skill's folder but its SKILL.md. */
function* listSkillFolder(folder: string, project: string): Asking<FolderListing> {
  const top = (yield* inspect(folder))?.real ?? folder;
  const items: FolderItem[] = [];
  const losses: string[] = [];
  const privateNames: string[] = [];
  let level = [top];
  while (level.length) {
    const found = yield* listLevel(level, top);
    const inDoubt = found.filter(({ name }) => !isGitFolder(name));
    const privateHere = yield* privateAmong(inDoubt, top, project);
    level = [];
    for (const { name, kind } of found) {
      const path = join(top, name);
      if (isGitFolder(name) || privateHere.has(name)) {
        privateNames.push(name);
      } else if (kind === "folder" || kind === "file") {
        items.push({ kind, name, from: path });
        if (kind === "folder") level.push(path);
      } else {
        const link = kind === "link" ? yield* linkItem(name, top) : null;
        if (link) items.push(link);
        else losses.push(`${name} ${kind === "link" ? "is a link out of its folder" : "is no file"}, and stays behind`);
      }
    }
    if (items.length > MOST_ITEMS) throw new Failure(`its folder is over the limit of ${MOST_ITEMS} files`);
  }
  return { items, privateNames, losses };
}

/** Whether an item is a link to something that stays behind, so that its copy would lead nowhere. */
function leadsToAny(item: FolderItem, names: readonly string[]): boolean {
  if (item.kind !== "link") return false;
  const target = join(dirname(item.name), item.to);
  return names.some((name) => `${target}/`.startsWith(`${name}/`));
}

/** What moves with a command. Only a skill in a folder of its own has anything, and its private files stay behind. */
export function* readSkillFolder({ definition, path, trustScope }: Entry): Asking<SkillFolder> {
  if (!definition.isSkill || basename(path) !== SKILL_FILE_NAME) return NO_FOLDER;
  const listing = yield* listSkillFolder(dirname(path), trustScope.project);
  const items = listing.items.filter((item) => !leadsToAny(item, listing.privateNames));
  const privateNames = listing.privateNames.filter((name) => !isGitFolder(name));
  const named = privateNames.slice(0, MOST_NAMED).join(", ");
  const notes = named
    ? [`the copy goes without hidden files that git does not track and files that git ignores, such as ${named}`]
    : [];
  return { items, losses: listing.losses, privateNames, notes };
}
