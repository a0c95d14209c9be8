import type { PathInfo } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";
import type { LineRange } from "../template/reference_path.ts";
import type { Block, Template } from "../template/template.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { BoundArguments } from "./bind.ts";

/** A step that runs `script` in the command's root, with these variables and positional parameters. */
export interface RunStep {
  readonly kind: "run";
  readonly block: Block;
  readonly script: string;
  readonly variables: Readonly<Record<string, string>>;
  readonly words: readonly string[];
  /** The value of the variable `ARGUMENTS`. */
  readonly line: string;
  /** Whether that value is short enough to be exported. */
  readonly fitsEnvironment: boolean;
}

/** A step that reads a file or lists a folder. */
export interface ReadStep {
  readonly kind: "read";
  readonly real: string;
  readonly isFolder: boolean;
  readonly lines: LineRange | null;
  /** The path as the prompt gives it. */
  readonly label: string;
  /** Whether the content goes in between tags. */
  readonly tagged: boolean;
  /** What stays if there is nothing to insert. */
  readonly fallback: string;
}

/** The file or folder that a reference led to. */
export interface Located extends PathInfo {
  /** The folder from which the reference was looked up. */
  readonly searchFolder: string;
  /** The absolute path, with links as they were written. */
  readonly path: string;
}

/** A part of the prompt: finished text, or the result of a step. */
export type Piece = string | RunStep | ReadStep;

/** What one call's planning works from, and what is noted on the way. */
export interface PlanState extends BoundArguments {
  readonly workspace: Workspace;
  readonly trustScope: TrustScope;
  readonly template: Template;
  readonly warnings: Set<string>;
  /** The files that the call would read which need the project's trust. */
  readonly privateReads: Set<string>;
}

export function startPlanning(given: Omit<PlanState, "warnings" | "privateReads">): PlanState {
  return { ...given, warnings: new Set(), privateReads: new Set() };
}

export function runsOf(pieces: readonly Piece[]): RunStep[] {
  return pieces.filter((piece): piece is RunStep => typeof piece !== "string" && piece.kind === "run");
}

export function readsOf(pieces: readonly Piece[]): ReadStep[] {
  return pieces.filter((piece): piece is ReadStep => typeof piece !== "string" && piece.kind === "read");
}
