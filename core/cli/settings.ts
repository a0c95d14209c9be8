import { usageError } from "../base/failure.ts";
import { HOSTS } from "../hosts/mod.ts";
import type { Host } from "../model/host.ts";
import type { Options } from "./options.ts";

/** The options that shape an expansion, checked. */
export interface Settings {
  readonly hosts: readonly Host[];
  readonly agent?: string;
  readonly model?: string;
  readonly dryRun: boolean;
  readonly strict: boolean;
  /** Seconds in place of every time limit; 0 is none. */
  readonly timeout?: number;
  readonly jobs: number;
}

export function hostNamed(id: string): Host {
  const host = HOSTS.find((host) => host.id === id);
  if (!host) throw usageError(`unknown host "${id}"; the hosts are ${HOSTS.map(({ id }) => id).join(", ")}`);
  return host;
}

export function settingsOf({ from, agent, model, timeout, jobs = "1", ...switches }: Options): Settings {
  if (timeout && !/^\d*\.?\d+$/.test(timeout)) {
    throw usageError(`--timeout takes a number of seconds, not "${timeout}"`);
  }
  if (!/^[1-9]\d*$/.test(jobs)) throw usageError(`--jobs takes a whole number from 1, not "${jobs}"`);
  return {
    hosts: from ? [hostNamed(from)] : HOSTS,
    agent,
    model,
    dryRun: switches["dry-run"] ?? false,
    strict: switches.strict ?? false,
    timeout: timeout ? Number(timeout) : undefined,
    jobs: Number(jobs),
  };
}
