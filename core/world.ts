import { isAbsolute, join } from "node:path";
import { type Asking, inspect } from "./ask.ts";
import { ancestors, isInside, relativePath, resolvePath } from "./paths.ts";
import type { Ground } from "./source.ts";

/** What the process knows when it starts. `cwd` has no links in it. */
export interface Start {
  readonly cwd: string;
  readonly home: string;
  readonly os: string;
  readonly env: (name: string) => string | undefined;
}

/** Where a call is made. */
export interface World extends Start {
  readonly repository: string | null;
  /** The folders that may hold a project's commands, nearest first. */
  readonly folders: readonly string[];
}

export function* survey(start: Start): Asking<World> {
  const above = ancestors(start.cwd);
  const home = (yield* inspect(start.home))?.real ?? start.home;
  for (const [distance, folder] of above.entries()) {
    if (yield* inspect(join(folder, ".git"))) {
      return { ...start, home, repository: folder, folders: above.slice(0, distance + 1) };
    }
  }
  const folders = above.includes(home) ? above.slice(0, above.indexOf(home)) : above;
  return { ...start, home, repository: null, folders };
}

/** The repository that is trusted as one. A repository of dotfiles is none: all else at home lies in it too. */
export function boundaryOf({ repository, home, cwd }: World): string | null {
  return repository && isInside(repository, home) && isInside(home, cwd) ? null : repository;
}

export function projectGround(world: World, root: string): Ground {
  const project = boundaryOf(world) ?? root;
  return { scope: "project", root, project, owner: project };
}

export function userGround(world: World): Ground {
  return { ...projectGround(world, world.cwd), root: world.repository ?? world.cwd, scope: "user" };
}

/** The path that a variable names, if it is set and not empty. */
export function pathFrom(world: Start, variable: string): string | undefined {
  const value = world.env(variable);
  return value ? resolvePath(world.cwd, value, world.home) : undefined;
}

export function configHome(world: Start): string {
  return pathFrom(world, "XDG_CONFIG_HOME") ?? join(world.home, ".config");
}

export function isSwitchedOn(world: Start, variable: string): boolean {
  return ["1", "true", "yes", "on"].includes(world.env(variable)?.toLowerCase() ?? "");
}

/** A path as users see it: relative to its project, else `~/…`, else absolute. */
export function showPath(world: Start, ground: Ground, path: string): string {
  if (ground.scope === "project" && isInside(ground.project, path)) return relativePath(ground.project, path);
  return isInside(world.home, path) ? `~/${relativePath(world.home, path)}` : path;
}

/** A relative value is ignored, as the XDG rules say: it could lie in a project. */
function ownFolder(world: Start, variable: string, usual: string): string {
  const named = world.env(variable) ?? "";
  return join(isAbsolute(named) ? named : join(world.home, usual), "slash");
}

/** Where slash keeps what it must remember. */
export function stateFolder(world: Start): string {
  return ownFolder(world, "XDG_STATE_HOME", ".local/state");
}

/** Where slash keeps what it can make again. */
export function cacheFolder(world: Start): string {
  return ownFolder(world, "XDG_CACHE_HOME", ".cache");
}

/** An environment for a program, less the variables that are not set. */
export function definedVariables(env?: Readonly<Record<string, string | undefined>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env ?? {}).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}
