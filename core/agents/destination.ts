import { usageError } from "../base/failure.ts";
import type { Host } from "../model/host.ts";
import type { Target } from "../model/target.ts";

/** A command line that the user gave with `--to`, which is run in the shell. */
interface CustomCommand {
  readonly id?: never;
  readonly line: string;
}

/** A target that slash knows, with the words that `--to-arg` adds to its command line. */
export interface NamedTarget extends Target {
  readonly extraArguments?: readonly string[];
}

/** What `--to` names. It is either a target that slash knows, or any other command line. */
export type Destination = NamedTarget | CustomCommand;

export function isKnownTarget(destination: Destination): destination is NamedTarget {
  return destination.id !== undefined;
}

/** Reads the values of `--to` and `--to-arg`. */
export function destinationOf(
  to: string | undefined,
  targets: readonly Target[],
  hosts: readonly Host[],
  extraArguments: readonly string[] = [],
): Destination {
  const target = targets.find(({ id }) => id === to);
  if (target) return { ...target, extraArguments };
  const refusal = hosts.find(({ id }) => id === to?.trim())?.whyNoTarget;
  if (refusal) throw usageError(refusal);
  if (to && !extraArguments.length) return { line: to };
  throw usageError(`--to-arg needs --to with one of ${targets.map(({ id }) => id).join(", ")}`);
}

/** What messages call a destination. */
export function labelOf(destination: Destination): string {
  return isKnownTarget(destination) ? destination.id : destination.line;
}

/** Whether single prompts go to a destination over ACP, as they do if it is a target with no headless mode. */
export function goesOverAcp(destination: Destination): boolean {
  return isKnownTarget(destination) && !destination.headless;
}

/**
 * Whether a destination's ACP modes are agents, so that a command may choose one. A custom command line is recognised
 * by the name that its agent reports over ACP. An unknown agent's modes may grant permissions, so the answer is no.
 */
export function modesAreAgents(destination: Destination, targets: readonly Target[], reportedName?: string): boolean {
  const id = destination.id ?? reportedName?.toLowerCase();
  return targets.some((target) => target.id === id && target.acp?.agentSetting === "mode");
}
