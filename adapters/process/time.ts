import { Failure } from "../../core/base/failure.ts";

/** The longest that a timer can wait, which is about 25 days. A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The settings of a call that can end a wait early. */
export interface TimeLimits {
  /** The seconds given with `--timeout`, which replace every time limit. 0 means no limit. */
  readonly timeout?: number;
  readonly signal?: AbortSignal;
}

export function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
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
    const timer = seconds ? setTimeout(() => reject(timeoutError()), milliseconds) : undefined;

    const cancel = () => reject(new Failure("the call was cancelled"));
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);

    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    });
  });
}

/** Whether `work` succeeds within `seconds`. It never rejects. */
export async function succeedsWithin(work: Promise<unknown>, seconds: number): Promise<boolean> {
  try {
    await within(work, seconds, () => new Error("timed out"));
    return true;
  } catch {
    return false;
  }
}
