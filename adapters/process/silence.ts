import { Failure } from "../../core/base/failure.ts";
import { LIMITS } from "../../core/base/limits.ts";
import { type TimeLimits, within } from "./time.ts";

/** Waits for an agent for as long as it keeps being heard from. `lastHeard` gives a time from `performance.now`. */
export async function whileHeard<T>(
  work: Promise<T>,
  label: string,
  lastHeard: () => number,
  context: TimeLimits,
): Promise<T> {
  const seconds = context.timeout ?? LIMITS.agentSilenceSeconds;
  const silent = new Failure(`${label} gave no answer for ${seconds} s; --timeout changes that limit`);
  for (let left = seconds;;) {
    try {
      return await within(work, left, () => silent, context.signal);
    } catch (error) {
      left = seconds - (performance.now() - lastHeard()) / 1000;
      if (error !== silent || left <= 0) throw error;
    }
  }
}
