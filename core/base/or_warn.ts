import { asFailure, EXIT } from "./failure.ts";
import { type Asking, warn } from "./questions.ts";

/** Runs a step that a call can do without: its failure becomes a warning that says what is `lost`. */
export function* orWarn<T>(step: Asking<T>, lost: string): Asking<T | null> {
  try {
    return yield* step;
  } catch (error) {
    if (asFailure(error).status === EXIT.needsTrust) throw error;
    yield* warn(`${asFailure(error).message}; ${lost}`);
    return null;
  }
}

/** Runs a step without its warnings. */
export function* silently<T>(step: Asking<T>): Asking<T> {
  let next = step.next();
  while (!next.done) next = step.next(next.value.kind === "warn" ? undefined : yield next.value);
  return next.value;
}
