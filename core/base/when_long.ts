import { ask, type Asking } from "./questions.ts";

/** Runs a step. If the step comes to read more than `reads` files, `action` runs once before the step goes on. */
export function* whenLong<T>(step: Asking<T>, reads: number, action: () => Promise<void>): Asking<T> {
  let readsSoFar = 0;
  let next = step.next();
  while (!next.done) {
    if (next.value.kind === "read" && readsSoFar++ === reads) yield* ask({ kind: "load", load: action });
    let reply;
    try {
      reply = yield next.value;
    } catch (error) {
      next = step.throw(error);
      continue;
    }
    next = step.next(reply);
  }
  return next.value;
}
