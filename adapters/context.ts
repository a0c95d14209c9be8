import type { Settings } from "../core/cli/settings.ts";
import type { Message, ParentMethods } from "../core/code/protocol.ts";
import type { Outer } from "../core/composition.ts";
import { Failure } from "../core/failure.ts";
import type { World } from "../core/world.ts";

/** Takes an answer, a part at a time. */
export type OnText = (text: string) => void;

/** The conversations that a mod can read, fork and add to, by id. */
export interface Conversations {
  readonly history: (id: string) => readonly Message[];
  readonly fork: (id: string) => Promise<string>;
  readonly send: (id: string, text: string, onText: OnText, signal: AbortSignal) => Promise<void>;
}

/** What the adapters need to know of one call. */
export interface Context extends Settings {
  readonly world: World;
  /** Whether `--trust` covers a project, given to this call or to an outer one. */
  readonly trusted: (project: string) => boolean;
  /** Asks the user. Null where there is no one to ask. */
  readonly ask: (question: string) => Promise<string | null>;
  /** The calls that led to this one. */
  readonly chain: Outer["chain"];
  /** The warnings so far, each once. */
  readonly warnings: Set<string>;
  readonly showWarning: (message: string) => void;
  /** Where a tool's progress goes, if not to stderr. */
  readonly showProgress?: (text: string) => void;
  /** Draws a mod's panel, where there is a screen to keep it on. */
  readonly showPanel?: (panel: Parameters<ParentMethods["panel"]>[0]) => void;
  /** The agent that a mod can talk to, if there is one. */
  readonly conversations?: Conversations;
  /** Ends the call early. */
  readonly signal?: AbortSignal;
}

export function warn({ warnings, showWarning }: Context, message: string): void {
  if (!warnings.has(message)) showWarning(message);
  warnings.add(message);
}

/** Under `--strict`, a warning fails the call before anything is printed. */
export function requireNoWarnings({ strict, warnings: { size } }: Context): void {
  if (strict && size) throw new Failure(`--strict fails on ${size === 1 ? "this warning" : `these ${size} warnings`}`);
}
