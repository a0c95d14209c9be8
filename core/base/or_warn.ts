import { asFailure, EXIT } from "./failure.ts";
import { type Asking, intercept, warn } from "./questions.ts";

/**
 * Runs a step that a call can do without. If the step fails, this warns and returns null. `lost` ends the warning and
 * says what is lost, as in "the file is left out". A lack of trust still fails the call.
 */
export function* orWarn<T>(step: Asking<T>, lost: string): Asking<T | null> {
  try {
    return yield* step;
  } catch (error) {
    const failure = asFailure(error);
    if (failure.status === EXIT.needsTrust) throw failure;
    yield* warn(`${failure.message}; ${lost}`);
    return null;
  }
}

/** Runs a step without its warnings. */
export function silently<T>(step: Asking<T>): Asking<T> {
  return intercept(step, function* (question) {
    return question.kind === "warn" ? undefined : yield question;
  });
}
