import type { Answerer } from "../../adapters/answer.ts";
import { Failure } from "../../core/base/failure.ts";
import type { CheckedOptions } from "../../core/cli/parse/settings.ts";
import type { CallSettings } from "../../core/expand/expand.ts";
import type { ModServices } from "./plugins/mod_services.ts";

/** All that the steps of one call share. An adapter is given only the part that it needs. */
export interface Context extends CheckedOptions, CallSettings, Answerer, ModServices {}

/** A context whose warnings are neither shown nor counted. */
export function withoutWarnings(context: Context): Context {
  return { ...context, warnings: new Set(), showWarning() {} };
}

/** A context in which the user is asked nothing, as if there were no terminal. */
export function withoutQuestions(context: Context): Context {
  return { ...context, ask: () => Promise.resolve(null) };
}

/** Whether `--strict` was given and there has been a warning. */
export function failsStrict({ strict, warnings }: Context): boolean {
  return strict && warnings.size > 0;
}

/** Under `--strict`, a warning fails the call before anything is printed. */
export function requireNoWarnings(context: Context): void {
  if (!failsStrict(context)) return;
  const count = context.warnings.size;
  throw new Failure(`--strict fails on ${count === 1 ? "this warning" : `these ${count} warnings`}`);
}
