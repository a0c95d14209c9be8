// Lists everything below a folder once, for all the searches that `check` makes in it.
import { basename, dirname } from "node:path";
import { below, isHiddenName } from "../base/paths.ts";
import { type Asking, inspect, list, type PathInfo } from "../base/questions.ts";
import { ignoredAmong, isInHostFolder } from "../workspace/private_paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

export const SKILL_FILE_NAME = "SKILL.md";

export interface Folder {
  readonly path: string;
  /** The names of what it holds. */
  readonly names: ReadonlySet<string>;
  /** Whether it is hidden or lies in a hidden folder. The top of the search does not count. */
  readonly isHidden: boolean;
}

export interface FolderTree {
  /** Each folder comes before those below it. */
  readonly folders: readonly Folder[];
  /** The Markdown and TOML files. */
  readonly files: readonly string[];
}

type Unlisted = Omit<Folder, "names">;

/** These hold what a tool has downloaded or made. */
const NEVER_SEARCHED = new Set([".git", "node_modules", ".venv", ".cache"]);
const COMMAND_FILE_SUFFIX = /\.(md|toml)$/i;

/** Leaves out the folders that git ignores. People often have it ignore the hosts' own folders, so those stay. */
function* withoutIgnored(folders: readonly Unlisted[], workspace: Workspace): Asking<Unlisted[]> {
  const { repository } = workspace;
  if (!repository || !folders.length) return [...folders];
  const found = folders.map(({ path }): PathInfo => ({ real: path, kind: "folder" }));
  const ignored = new Set(yield* ignoredAmong(repository, found));
  return folders.filter(({ path }) => !ignored.has(path) || isInHostFolder(workspace, repository, path));
}

/** The files that a link stands for. A link to a folder is followed only to a skill, so there can be no loop. */
function* filesBehindLink(path: string): Asking<string[]> {
  const target = yield* inspect(path);
  if (target?.kind !== "folder") return target && COMMAND_FILE_SUFFIX.test(path) ? [path] : [];
  const skill = below(path, SKILL_FILE_NAME);
  return (yield* inspect(skill)) ? [skill] : [];
}

/** Lists a folder at any depth. Given the `project`, it leaves out other repositories and what git ignores. */
export function* listTree(top: string, project?: Workspace): Asking<FolderTree> {
  const folders: Folder[] = [];
  const files: string[] = [];
  let level: Unlisted[] = [{ path: top, isHidden: false }];
  while (level.length) {
    const next: Unlisted[] = [];
    for (const folder of level) {
      const entries = yield* list(folder.path);
      const names = new Set(entries.map(({ name }) => name));
      if (project && folder.path !== top && names.has(".git")) continue;
      folders.push({ ...folder, names });
      for (const { name, kind } of entries) {
        const path = below(folder.path, name);
        if (NEVER_SEARCHED.has(name)) continue;
        if (kind === "folder") next.push({ path, isHidden: folder.isHidden || isHiddenName(name) });
        else if (kind === "link") files.push(...yield* filesBehindLink(path));
        else if (COMMAND_FILE_SUFFIX.test(name)) files.push(path);
      }
    }
    level = project ? yield* withoutIgnored(next, project) : next;
  }
  return { folders, files };
}

/** The tree of a search for one file. */
export function treeOfFile(path: string): FolderTree {
  return { folders: [{ path: dirname(path), names: new Set([basename(path)]), isHidden: false }], files: [path] };
}
