import { type Asking, intercept } from "../base/questions.ts";

/** Runs a step that reads files which the call is not about, so that their faults are not reported. */
export function withoutWarnings<T>(step: Asking<T>): Asking<T> {
  return intercept(step, function* (question) {
    return question.kind === "warn" ? undefined : yield question;
  });
}
