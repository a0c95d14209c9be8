import { Failure } from "../../core/base/failure.ts";
import { LIMITS } from "../../core/base/limits.ts";

/** The longest that a timer can wait, which is about 25 days. A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The settings of a call that can end a wait early. */
export interface TimeLimits {
  /** The seconds given with `--timeout`, which replace every time limit. 0 means no limit. */
  readonly timeout?: number;
  readonly signal?: AbortSignal;
}

// The timers here are signals, because the first use of `setTimeout` loads several of Node's modules. As with any timer,
// Deno keeps running for as long as such a signal has a listener.

export function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => AbortSignal.timeout(milliseconds).addEventListener("abort", () => resolve()));
}

/**
 * Waits for `work`, but rejects with `timeoutError()` after `seconds`, or with a failure when `signal` is aborted.
 * 0 seconds means no limit. The work itself is not stopped.
 */
export function within<T>(
  work: Promise<T>,
  seconds: number,
  timeoutError: () => Error,
  signal?: AbortSignal,
): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    const milliseconds = Math.min(seconds * 1000, LONGEST_TIMER_MS);
    const timer = seconds ? AbortSignal.timeout(milliseconds) : undefined;
    const timeOut = () => reject(timeoutError());
    timer?.addEventListener("abort", timeOut);

    const cancel = () => reject(new Failure("the call was cancelled"));
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);

    work.then(resolve, reject).finally(() => {
      timer?.removeEventListener("abort", timeOut);
      signal?.removeEventListener("abort", cancel);
    });
  });
}

/** Whether `work` succeeds within `seconds`. The promise never rejects. */
export async function succeedsWithin(work: Promise<unknown>, seconds: number): Promise<boolean> {
  try {
    await within(work, seconds, () => new Error("timed out"));
    return true;
  } catch {
    return false;
  }
}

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
