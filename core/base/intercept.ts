import type { Asking, Question } from "./questions.ts";

/** Runs a step, and has `reply` answer each of its questions. To pass a question on, `reply` yields that question. */
export function* intercept<T>(step: Asking<T>, reply: (question: Question) => Asking<unknown>): Asking<T> {
  let next = step.next();
  while (!next.done) next = step.next(yield* reply(next.value));
  return next.value;
}
