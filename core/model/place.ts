import { isAbsolute } from "node:path";
import type { Failure } from "../base/failure.ts";
import { below, isInside, relativePath, resolvePath } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import type { SourceFile, TrustScope } from "../base/source.ts";
import { projectScope, userScope, type Workspace } from "../workspace/workspace.ts";
import type { Definition } from "./command.ts";
import type { Origin } from "./origin.ts";

/** What a file defines. With a `failure`, the file may hold further commands whose names are lost. */
export interface FileContents {
  readonly definitions: readonly Definition[];
  readonly failure?: Failure | null;
}

/** Turns a file into commands. `name` is what the file's path calls its command. */
export type Reader = (file: SourceFile, name: string, workspace: Workspace) => Asking<FileContents>;

/** How the files in a folder get their names. */
export interface Layout {
  /** How the path of a command's file ends, such as `.md` or `/SKILL.md`. */
  readonly suffix: string;
  /** Further endings that the host reads, in a layout that is not found by `path`. New files get `suffix`. */
  readonly otherSuffixes?: readonly string[];
  /** True if the suffix may be written in any letter case. */
  readonly ignoresCase?: boolean;
  /** True if subfolders hold commands too. */
  readonly nested?: boolean;
  /** How many folders deep a nested file may lie, if there is a limit. */
  readonly deepest?: number;
  /** Which subfolders are searched, if not all are. */
  readonly enters?: (folder: string) => boolean;
  /** The name of the plugin whose commands these are, if that goes before each name, as in `kit:hello`. */
  readonly prefix?: string;
  /** The name for a path below the folder, less its suffix. Null if that file is no command. */
  readonly nameOf?: (stem: string) => string | null;
  /**
   * How to find the file that has a name. By default the name spells the `path`. Otherwise the search takes a
   * `listing` of the folder, or the `contents` of each file.
   */
  readonly foundBy?: "path" | "listing" | "contents";
  /** True if the host respells a name that is written in a file, so that a search of the text would miss the name. */
  readonly respellsOwnName?: boolean;
  /** What a name that is written in a file does: replace the name that the path gives, or add a further one. */
  readonly ownName?: "replaces" | "is an alias" | "is a spare name";
}

/** A folder that a host keeps its files in, such as a project's `.claude` or the user's. */
export interface HostFolder {
  readonly path: string;
  readonly trustScope: TrustScope;
  /** How many steps up from the current folder this folder lies. The user's folders are infinitely far. */
  readonly distance: number;
  /** The folder does not count if this other path exists. */
  readonly unless?: string;
}

/** Somewhere that commands may lie: a folder (with a `layout`), a variable (with `text`), or else one file. */
export interface Place extends HostFolder {
  readonly read: Reader;
  readonly layout?: Layout;
  readonly text?: string;
  /** The name of the one command that a file holds. If unset, the file names its commands itself. */
  readonly name?: string;
  /** If unset, the place's commands are hand-placed. */
  readonly origin?: Origin;
  /** Why the place's commands are switched off, if they are. */
  readonly off?: string;
  /** True if the host itself has stopped reading this place, so that its menu does not offer what lies here. */
  readonly isRetired?: boolean;
  /** The id of another host that lists the commands here. They are this host's only when no other host is read. */
  readonly listedBy?: string;
  /** True if the host has a newer name for this folder, so that no new file goes here. */
  readonly isSuperseded?: boolean;
  /** True if a linked worktree that lacks this folder at its top reads the main checkout's instead. */
  readonly fallsBackToMainCheckout?: boolean;
}

/** A definition, and the file that holds the definition. */
export interface FoundDefinition {
  readonly definition: Definition;
  readonly trustScope: TrustScope;
  readonly distance: number;
  readonly origin: Origin;
  readonly path: string;
  /** The path with its links resolved. */
  readonly real: string;
  /** The path that users are shown. */
  readonly source: string;
  /** True if the file is a copy that `slash convert` wrote. A copy never shadows another command. */
  readonly generated: boolean;
}

/** The folder with this relative path in the current folder and in each of its parents, nearest first. */
export function projectFolders(workspace: Workspace, folder = ""): HostFolder[] {
  return workspace.folders.map((root, distance) => ({
    path: below(root, folder),
    trustScope: projectScope(workspace, root),
    distance,
  }));
}

/**
 * A folder and, if it lies at the top of a linked worktree, the main checkout's that counts while the folder is missing.
 * The commands that are borrowed from there run in the worktree.
 */
export function withMainCheckout<Folder extends HostFolder>(folder: Folder, workspace: Workspace): Folder[] {
  const { repository, mainCheckout } = workspace;
  const { path, trustScope } = folder;
  const isAtTop = trustScope.kind === "project" && trustScope.root === repository && isInside(repository, path);
  if (!mainCheckout || !isAtTop) return [folder];
  const borrowed: Folder = {
    ...folder,
    path: below(mainCheckout, relativePath(trustScope.root, path)),
    trustScope: { ...trustScope, owner: mainCheckout, isBorrowed: true },
    unless: path,
  };
  return [folder, borrowed];
}

export function userFolderAt(workspace: Workspace, path: string): HostFolder {
  return { path, trustScope: userScope(workspace), distance: Infinity };
}

/** A hidden folder such as `.agents`, in the project's folders and then at home. */
export function projectAndHome(workspace: Workspace, name: string): HostFolder[] {
  return [...projectFolders(workspace, name), userFolderAt(workspace, below(workspace.home, name))];
}

/**
 * The folder that a host's variable names, if the variable is set. A relative value leads into whichever
 * project slash is run in, so what lies there is that project's and needs its trust.
 */
export function folderNamedBy(variable: string, workspace: Workspace): HostFolder | undefined {
  const value = workspace.env(variable);
  if (!value) return undefined;
  const folder = userFolderAt(workspace, resolvePath(workspace.cwd, value, workspace.home));
  const isUsers = isAbsolute(value) || value.startsWith("~/");
  return isUsers ? folder : { ...folder, trustScope: { ...folder.trustScope, kind: "project" } };
}

/** The user's folder of a host: the one that its variable names, or else a hidden one at home. */
export function hostHome(workspace: Workspace, variable: string, name: string): HostFolder {
  return folderNamedBy(variable, workspace) ?? userFolderAt(workspace, below(workspace.home, name));
}

/** The place at a relative path in a host's folder. */
export function placeIn(folder: HostFolder, path: string, read: Reader, layout?: Layout): Place {
  return { ...folder, path: below(folder.path, path), read, layout };
}

export function* isInForce({ unless }: HostFolder): Asking<boolean> {
  return !unless || !(yield* inspect(unless));
}

/** The ending of a layout's files that a path has, if it has one. */
export function suffixOf({ suffix, otherSuffixes, ignoresCase }: Layout, path: string): string | undefined {
  const hasSuffix = ignoresCase ? path.toLowerCase().endsWith(suffix.toLowerCase()) : path.endsWith(suffix);
  return hasSuffix ? suffix : otherSuffixes?.find((other) => path.endsWith(other));
}

export function hasSuffix(layout: Layout, path: string): boolean {
  return suffixOf(layout, path) !== undefined;
}

/** Whether a folder, read by a layout, has a command in the file at `path`. */
export function holds({ path: folder, layout }: Pick<Place, "path" | "layout">, path: string): boolean {
  if (!layout) return path === folder;
  if (!isInside(folder, path)) return false;
  const relative = relativePath(folder, path);
  const subfolders = relative.split("/").slice(0, -1);
  return hasSuffix(layout, relative) && subfolders.length <= deepestIn(layout) &&
    subfolders.every(layout.enters ?? Boolean);
}

/** How many folders deep the files of a layout can lie. A skill's file always lies in a folder of its own. */
export function deepestIn({ suffix, nested, deepest = Infinity }: Layout): number {
  return nested ? deepest : suffix.split("/").length - 1;
}
