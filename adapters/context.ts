import type { Settings } from "../core/cli/settings.ts";
import type { Outer } from "../core/composition.ts";
import { Failure } from "../core/failure.ts";
import type { World } from "../core/world.ts";

/** What the adapters need to know of one call. */
export interface Context extends Settings {
  readonly world: World;
  /** Whether `--trust` covers a project, given to this call or to an outer one. */
  readonly trusted: (project: string) => boolean;
  /** Whether a question on the terminal is in order. */
  readonly mayAsk: boolean;
  /** The calls that led to this one. */
  readonly chain: Outer["chain"];
  /** The warnings so far, each once. */
  readonly warnings: Set<string>;
  readonly showWarning: (message: string) => void;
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
