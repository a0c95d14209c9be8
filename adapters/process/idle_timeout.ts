import { Failure } from "../../core/base/failure.ts";
import { LIMITS } from "../../core/base/limits.ts";
import { type TimeLimits, within } from "./time.ts";

/**
 * Waits for an agent's work, however long it takes, but fails once the agent has been silent for too long.
 * `lastActivity` returns the time, by `performance.now`, at which the agent last sent anything.
 */
export async function withIdleTimeout<T>(
  work: Promise<T>,
  label: string,
  lastActivity: () => number,
  limits: TimeLimits,
): Promise<T> {
  const seconds = limits.timeout ?? LIMITS.agentSilenceSeconds;
  const timeout = new Failure(`${label} gave no answer for ${seconds} s; --timeout changes that limit`);
  let secondsLeft = seconds;
  while (true) {
    try {
      return await within(work, secondsLeft, () => timeout, limits.signal);
    } catch (error) {
      const idleSeconds = (performance.now() - lastActivity()) / 1000;
      secondsLeft = seconds - idleSeconds;
      if (error !== timeout || secondsLeft <= 0) throw error;
    }
  }
}
