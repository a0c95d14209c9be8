import { usageError } from "../../base/failure.ts";
import { HOSTS } from "../../hosts/mod.ts";
import type { Host } from "../../model/host.ts";
import type { OptionName, Options } from "./options.ts";

/** The options that shape an expansion, once they have been checked and given their defaults. */
export interface CheckedOptions {
  readonly hosts: readonly Host[];
  readonly agent?: string;
  readonly model?: string;
  readonly dryRun: boolean;
  readonly strict: boolean;
  /** The seconds that take the place of every time limit. Zero means no limit. */
  readonly timeout?: number;
  /** How many shell blocks may run at once. */
  readonly jobs: number;
  readonly maxTokens?: number;
}

const DECIMAL_NUMBER = /^\d*\.?\d+$/;
const POSITIVE_INTEGER = /^[1-9]\d*$/;

/** The host that has this id. An unknown id is a usage error. */
export function hostNamed(id: string): Host {
  const host = HOSTS.find((host) => host.id === id);
  if (!host) throw usageError(`unknown host "${id}"; the hosts are ${HOSTS.map(({ id }) => id).join(", ")}`);
  return host;
}

function countOf(option: OptionName, value: string): number {
  if (!POSITIVE_INTEGER.test(value)) throw usageError(`--${option} takes a whole number from 1, not "${value}"`);
  return Number(value);
}

/** Throws a usage error for an option whose value makes no sense. */
export function settingsOf({ from, agent, model, timeout, jobs = "1", ...switches }: Options): CheckedOptions {
  if (timeout && !DECIMAL_NUMBER.test(timeout)) {
    throw usageError(`--timeout takes a number of seconds, not "${timeout}"`);
  }
  const maxTokens = switches["max-tokens"];
  return {
    hosts: from ? [hostNamed(from)] : HOSTS,
    agent,
    model,
    dryRun: switches["dry-run"] ?? false,
    strict: switches.strict ?? false,
    timeout: timeout ? Number(timeout) : undefined,
    jobs: countOf("jobs", jobs),
    maxTokens: maxTokens ? countOf("max-tokens", maxTokens) : undefined,
  };
}
