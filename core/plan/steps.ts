import type { Ground } from "../source.ts";
import type { LineRange } from "../template/reference_path.ts";
import type { Block, Template } from "../template/template.ts";
import type { World } from "../world.ts";
import type { Bound } from "./bind.ts";

/** Run `script` in the root, with these variables and positional parameters. */
export interface Run {
  readonly kind: "run";
  readonly block: Block;
  readonly script: string;
  readonly variables: Readonly<Record<string, string>>;
  readonly words: readonly string[];
  /** The value of the variable `ARGUMENTS`, and whether it is short enough to be exported. */
  readonly line: string;
  readonly fitsEnvironment: boolean;
}

/** Read a file, or list a folder. */
export interface Read {
  readonly kind: "read";
  readonly real: string;
  readonly isFolder: boolean;
  readonly lines: LineRange | null;
  /** The path as the prompt gives it. */
  readonly label: string;
  /** Whether the content goes in between tags. */
  readonly tagged: boolean;
  /** What stays if there is nothing to insert. */
  readonly typed: string;
}

/** A part of the prompt: finished text, or the result of a step. */
export type Piece = string | Run | Read;

/** What one call's planning works from, and what it notes on the way. */
export interface Planning extends Bound {
  readonly world: World;
  readonly ground: Ground;
  readonly template: Template;
  readonly warnings: Set<string>;
  /** What it would do that needs the project's trust. */
  readonly privileges: Set<string>;
}

export function runsOf(pieces: readonly Piece[]): Run[] {
  return pieces.filter((piece): piece is Run => typeof piece !== "string" && piece.kind === "run");
}

export function readsOf(pieces: readonly Piece[]): Read[] {
  return pieces.filter((piece): piece is Read => typeof piece !== "string" && piece.kind === "read");
}
