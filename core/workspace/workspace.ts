import { isAbsolute, join } from "node:path";
import { ancestors, isInside, relativePath, resolvePath } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";
import { mainCheckoutOf } from "./worktree.ts";

/** What the process knows when it starts. `cwd` has no links in it. */
export interface Environment {
  readonly cwd: string;
  readonly home: string;
  /** The folder that takes the place of `home` for slash's own state, if another does. */
  readonly stateHome?: string;
  readonly os: string;
  /** The hidden folders that the hosts keep in a project, such as `.claude`. */
  readonly hostFolders: ReadonlySet<string>;
  readonly env: (name: string) => string | undefined;
}

/** The folders in which a call is made, together with its environment. */
export interface Workspace extends Environment {
  readonly repository: string | null;
  /** Set if the repository is a linked worktree. */
  readonly mainCheckout?: string | null;
  /** The folders that may hold a project's commands, nearest first. */
  readonly folders: readonly string[];
}

/** Finds the repository around the current folder, and the folders that may hold the project's commands. */
export function* findWorkspace(start: Environment): Asking<Workspace> {
  const above = ancestors(start.cwd);
  const home = (yield* inspect(start.home))?.real ?? start.home;
  for (const [distance, folder] of above.entries()) {
    const dotGit = yield* inspect(join(folder, ".git"));
    if (!dotGit) continue;
    const mainCheckout = dotGit.kind === "file" ? yield* mainCheckoutOf(folder, home) : null;
    return { ...start, home, repository: folder, mainCheckout, folders: above.slice(0, distance + 1) };
  }
  const folders = above.includes(home) ? above.slice(0, above.indexOf(home)) : above;
  return { ...start, home, repository: null, mainCheckout: null, folders };
}

/**
 * The repository that is trusted as a whole, or null if there is none. A repository of dotfiles does not count, since
 * everything else in the home folder lies in it too.
 */
export function trustBoundary({ repository, home, cwd }: Workspace): string | null {
  const isDotfiles = repository !== null && isInside(repository, home) && isInside(home, cwd);
  return isDotfiles ? null : repository;
}

/** The trust scope of a project's files whose commands run in `root`. */
export function projectScope(workspace: Workspace, root: string): TrustScope {
  const project = trustBoundary(workspace) ?? root;
  return { kind: "project", root, project, owner: project };
}

/** The trust scope of the user's own files. Their commands run in the repository, or else in the current folder. */
export function userScope(workspace: Workspace): TrustScope {
  return { ...projectScope(workspace, workspace.cwd), root: workspace.repository ?? workspace.cwd, kind: "user" };
}

/** The path that a variable names, if it is set and not empty. */
export function pathFrom(workspace: Environment, variable: string): string | undefined {
  const value = workspace.env(variable);
  return value ? resolvePath(workspace.cwd, value, workspace.home) : undefined;
}

/** The folder that an XDG variable names. As the XDG rules say, a relative value is ignored: it could lie in a project. */
function xdgFolder(workspace: Environment, variable: string, usual: string): string {
  const named = workspace.env(variable) ?? "";
  return isAbsolute(named) ? resolvePath(workspace.cwd, named, workspace.home) : join(workspace.home, usual);
}

/** The folder for users' configuration, which is `~/.config` by default. */
export function configHome(workspace: Environment): string {
  return xdgFolder(workspace, "XDG_CONFIG_HOME", ".config");
}

/** The folder for programs' caches, which is `~/.cache` by default. */
export function cacheHome(workspace: Environment): string {
  return xdgFolder(workspace, "XDG_CACHE_HOME", ".cache");
}

/** Whether an environment variable is set to a word that means yes. */
export function isSwitchedOn(workspace: Environment, variable: string): boolean {
  return ["1", "true", "yes", "on"].includes(workspace.env(variable)?.toLowerCase() ?? "");
}

/** A path as users see it: relative to its project, else `~/…`, else absolute. */
export function showPath(workspace: Environment, trustScope: TrustScope, path: string): string {
  const { kind, project, owner, isBorrowed } = trustScope;
  const isProjects = isInside(project, path) || (isBorrowed && isInside(owner, path));
  if (kind === "project" && isProjects) return relativePath(project, path);
  return isInside(workspace.home, path) ? `~/${relativePath(workspace.home, path)}` : path;
}

/** Where slash keeps what it must remember. */
export function stateFolder(workspace: Environment): string {
  const home = workspace.stateHome ?? workspace.home;
  return join(xdgFolder({ ...workspace, home }, "XDG_STATE_HOME", ".local/state"), "slash");
}

/** Where slash keeps what it can make again. */
export function cacheFolder(workspace: Environment): string {
  return join(cacheHome(workspace), "slash");
}

/** An environment for a program, less the variables that are not set. */
export function definedVariables(env?: Readonly<Record<string, string | undefined>>): Record<string, string> {
  const defined = Object.entries(env ?? {}).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return Object.fromEntries(defined);
}
