// Lists everything below a folder once, for all the searches that are made there.
import { basename, dirname } from "node:path";
import { below } from "../base/paths.ts";
import { type Asking, type FolderEntry, list, type PathInfo } from "../base/questions.ts";
import { SKILL_FILE_NAME } from "../model/skill_format.ts";
import { ignoredAmong } from "../workspace/git_ignore.ts";
import { isInHostFolder } from "../workspace/private_paths.ts";
import { existsAsSpelt } from "../workspace/saved_names.ts";
import { type TreeEntry, walk } from "../workspace/walk.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface Folder {
  readonly path: string;
  /** The names of the folder's entries. */
  readonly names: ReadonlySet<string>;
}

export interface FolderTree {
  /** Each folder comes before those below it. */
  readonly folders: readonly Folder[];
  /** The Markdown and TOML files. */
  readonly files: readonly string[];
}

/** These hold what a tool has downloaded or made. */
const NEVER_SEARCHED = new Set([".git", "node_modules", ".venv", ".cache"]);
const COMMAND_FILE_SUFFIX = /\.(md|toml)$/i;

/** Leaves out the folders that git ignores. People often have git ignore the hosts' own folders, so those stay. */
function* withoutIgnored(level: TreeEntry[], workspace: Workspace): Asking<TreeEntry[]> {
  const { repository } = workspace;
  if (!repository) return level;
  const folders = level
    .filter(({ kind, path }) => kind === "folder" && !isInHostFolder(workspace, repository, path))
    .map(({ path }): PathInfo => ({ kind: "folder", real: path }));
  const ignored = new Set(yield* ignoredAmong(repository, folders));
  return level.filter(({ path }) => !ignored.has(path));
}

/** Lists a folder at any depth. Given the `project`, this leaves out other repositories and what git ignores. */
export function* listTree(top: string, project?: Workspace): Asking<FolderTree> {
  const folders: Folder[] = [];
  function* listFolder(path: string): Asking<FolderEntry[]> {
    const entries = yield* list(path);
    const names = new Set(entries.map(({ name }) => name));
    if (project && path !== top && names.has(".git")) return [];
    folders.push({ path, names });
    return entries.filter(({ name }) => !NEVER_SEARCHED.has(name));
  }
  const keep = project && ((level: TreeEntry[]) => withoutIgnored(level, project));

  const files: string[] = [];
  for (const { path, kind, target } of yield* walk({ path: top, real: top }, { listFolder, keep })) {
    if (target && target.kind !== "folder" && COMMAND_FILE_SUFFIX.test(path)) files.push(path);
    // A link to a folder is followed only to a skill, so there can be no loop.
    const skill = kind === "link" && target?.kind === "folder" && below(path, SKILL_FILE_NAME);
    if (skill && (yield* existsAsSpelt(skill))) files.push(skill);
  }
  return { folders, files };
}

/** The tree of a search for one file. */
export function treeOfFile(path: string): FolderTree {
  return { folders: [{ path: dirname(path), names: new Set([basename(path)]) }], files: [path] };
}
