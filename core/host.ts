import { type Asking, inspect } from "./ask.ts";
import type { CodeFile } from "./code/protocol.ts";
import type { Agent, Definition } from "./command.ts";
import type { Failure } from "./failure.ts";
import type { Habits, Writing } from "./habits.ts";
import { below } from "./paths.ts";
import type { Ground, SourceFile } from "./source.ts";
import { projectGround, userGround, type World } from "./world.ts";

/** What a file gives. With a `failure`, it may hold further commands whose names are lost. */
export interface Contents {
  readonly definitions: readonly Definition[];
  readonly failure?: Failure | null;
}

/** Turns a file into commands. `name` is what the file's path calls its command. */
export type Reader = (file: SourceFile, name: string, world: World) => Asking<Contents>;

/** How the files in a folder become names. */
export interface Layout {
  readonly suffix: string;
  readonly nested?: boolean;
  /** The name for a path below the folder, less its suffix; null if that file is no command. */
  readonly nameOf?: (stem: string) => string | null;
  /** What tells whether a file has a name: its `path` (the default), the `listing` of names, or only its `contents`. */
  readonly foundBy?: "path" | "listing" | "contents";
  readonly hasAliases?: boolean;
}

/** A folder that a host's files hang from. */
export interface Base {
  readonly path: string;
  readonly ground: Ground;
  /** Steps up from the current folder; the user's files are the farthest. */
  readonly distance: number;
  /** It does not count where this other path exists. */
  readonly unless?: string;
}

/** Somewhere that commands may lie: a folder if it has a `layout`, a variable if it has `text`, else one file. */
export interface Place extends Base {
  readonly read: Reader;
  readonly layout?: Layout;
  readonly text?: string;
}

/** A coding agent whose commands slash reads. */
export interface Host {
  readonly id: string;
  /** Strongest first. */
  readonly places: (world: World) => Place[];
  /** Reads a command file that lies in none of the places. */
  readonly read: Reader;
  readonly agent?: (id: string, world: World) => Asking<Agent | null>;
  readonly habits: Habits;
  readonly writing: Writing;
  /** Its files of code, in the order that they load. */
  readonly code?: (world: World) => Asking<CodeFile[]>;
}

/** `folder` in the current folder and in each parent, nearest first. */
export function projectBases(world: World, folder = ""): Base[] {
  return world.folders.map((root, distance) => ({
    path: below(root, folder),
    ground: projectGround(world, root),
    distance,
  }));
}

export function userBase(world: World, path: string): Base {
  return { path, ground: userGround(world), distance: Infinity };
}

export function placeIn(base: Base, name: string, read: Reader, layout?: Layout): Place {
  return { ...base, path: below(base.path, name), read, layout };
}

export function* isInForce({ unless }: Base): Asking<boolean> {
  return !unless || !(yield* inspect(unless));
}
