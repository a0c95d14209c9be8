// What lies beside a skill's SKILL.md, and moves with the skill.
import { basename, dirname, join } from "node:path";
import { Failure } from "../../base/failure.ts";
import { ancestors, isHiddenName, relativePath } from "../../base/paths.ts";
import { askGit, type Asking, inspect } from "../../base/questions.ts";
import { inOwnCheckout } from "../../base/source.ts";
import type { Entry } from "../../model/entry.ts";
import { isSkillFile, SKILL_FILE_NAME } from "../../model/skill_format.ts";
import { ignoredBeside, isRepository } from "../../workspace/git_ignore.ts";
import { type TreeEntry, walk } from "../../workspace/walk.ts";
import { entriesOf, type FolderItem, isLitter, itemOf } from "./folder_item.ts";

interface SkillContents {
  /** Each folder comes before what it holds. */
  readonly items: readonly FolderItem[];
  /** The names of what stays behind because it belongs to one machine, and may hold secrets. */
  readonly privateNames: readonly string[];
  /** A message for each thing that cannot be copied. */
  readonly losses: readonly string[];
  readonly notes: readonly string[];
}

const NO_CONTENTS: SkillContents = { items: [], losses: [], privateNames: [], notes: [] };
const MOST_ITEMS = 10_000;
/** How many private files a message names. */
const MOST_NAMED = 5;
const ENV_FILE = /^\.env(\.|$)/i;
const SAMPLE_FILE = /\.(example|sample|template|dist)$/;

/** Whether an entry is hidden or lies in a hidden folder, and is no sample such as `.env.example`. */
function isHidden({ relative, kind }: TreeEntry): boolean {
  const isSample = kind === "file" && SAMPLE_FILE.test(relative);
  return !isSample && relative.split("/").some(isHiddenName);
}

function* repositoryAround(folder: string): Asking<string | null> {
  for (const each of ancestors(folder)) {
    if (yield* isRepository(each)) return each;
  }
  return null;
}

/** The hidden entries that git does not track, and so all of them where git cannot tell. */
function* hiddenAndUntracked(entries: readonly TreeEntry[], top: string): Asking<TreeEntry[]> {
  const hidden = entries.filter(isHidden);
  if (!hidden.length) return [];
  // The skill's folder may belong to another repository than the project's.
  const project = yield* repositoryAround(top);
  if (!project) return hidden;
  const files = (yield* askGit({ query: "tracked", project, paths: [relativePath(project, top) || "."] })) ?? [];
  const tracked = new Set(files.flatMap((file) => ancestors(join(project, file))));
  return hidden.filter(({ path }) => !tracked.has(path));
}

/** Among entries of the skill's folder `top`, the relative paths of `.env` files and of what is ignored or hidden. */
function* privateAmong(entries: readonly TreeEntry[], top: string, project: string): Asking<Set<string>> {
  if (!entries.length) return new Set();
  const ignored = yield* ignoredBeside(join(top, SKILL_FILE_NAME), entries, project);
  const envFiles = entries.filter(({ name }) => ENV_FILE.test(name) && !SAMPLE_FILE.test(name));
  const untracked = yield* hiddenAndUntracked(entries, top);
  return new Set(ignored.concat([...envFiles, ...untracked].map(({ relative }) => relative)));
}

/** Whether an item is a link to something that stays behind, so that its copy would lead nowhere. */
function leadsToAny(item: FolderItem, names: readonly string[]): boolean {
  if (item.kind !== "link") return false;
  const target = join(dirname(item.name), item.to);
  return names.some((name) => `${target}/`.startsWith(`${name}/`));
}

/** What moves with a command. Only a skill in a folder of its own has anything, and its private files stay behind. */
export function* readSkillFolder({ definition, path, trustScope }: Entry): Asking<SkillContents> {
  if (!definition.isSkill || !isSkillFile(path)) return NO_CONTENTS;
  const top = (yield* inspect(dirname(path)))?.real ?? dirname(path);
  const { project } = inOwnCheckout(trustScope);
  const leftBehind: string[] = [];
  let count = 0;
  function* keep(level: TreeEntry[]): Asking<TreeEntry[]> {
    const found = level.filter(({ name, relative }) => !isLitter(name) && relative !== basename(path));
    const secret = yield* privateAmong(found.filter(({ name }) => name !== ".git"), top, project);
    const staysBehind = ({ name, relative }: TreeEntry) => name === ".git" || secret.has(relative);
    for (const { relative } of found.filter(staysBehind)) leftBehind.push(relative);
    const kept = found.filter((entry) => !staysBehind(entry));
    count += kept.length;
    if (count > MOST_ITEMS) throw new Failure(`its folder is over the limit of ${MOST_ITEMS} files`);
    return kept;
  }

  const items: FolderItem[] = [];
  const losses: string[] = [];
  for (const entry of yield* walk({ path: top, real: top }, { listFolder: entriesOf, keep })) {
    const item = itemOf(entry, top);
    const problem = entry.kind === "link" ? "is a link out of its folder" : "is no file";
    if (!item) losses.push(`${entry.relative} ${problem}, and stays behind`);
    else if (!leadsToAny(item, leftBehind)) items.push(item);
  }
  const privateNames = leftBehind.filter((name) => basename(name) !== ".git");
  const named = privateNames.slice(0, MOST_NAMED).join(", ");
  const note =
    `the copy goes without hidden files that git does not track and files that git ignores, such as ${named}`;
  return { items, losses, privateNames, notes: named ? [note] : [] };
}
