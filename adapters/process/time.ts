import { Failure } from "../../core/base/failure.ts";

export function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Rejects with `failure()` after `seconds`, or on `signal`, unless `work` settles first. 0 seconds is no limit. */
export function within<T>(work: Promise<T>, seconds: number, failure: () => Error, signal?: AbortSignal): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    const cancel = () => reject(new Failure("the call was cancelled"));
    // A timer cannot wait longer than this, which is some weeks.
    const timer = seconds ? setTimeout(() => reject(failure()), Math.min(seconds * 1000, 2 ** 31 - 1)) : undefined;
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    });
  });
}

/** What can end a wait early. */
export interface TimeLimits {
  /** Seconds in place of every time limit, from `--timeout`. 0 is no limit. */
  readonly timeout?: number;
  readonly signal?: AbortSignal;
}
