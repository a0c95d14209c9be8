import { answer } from "../../adapters/answer.ts";
import { expand } from "../../core/expand/expand.ts";
import type { ExpandRequest } from "../../core/expand/plan.ts";
import type { Entry } from "../../core/model/entry.ts";
import type { Result } from "../../core/model/result.ts";
import type { Context } from "./context.ts";

/** A command that is ready to be called. */
export type Callable = (request: ExpandRequest) => Promise<Result>;

/** Parses a command file's template, ready for a call. */
export async function openEntry(entry: Entry, context: Context): Promise<Callable> {
  const command = await answer(entry.definition.open(), context);
  return (request) => answer(expand(entry, command, request, context), context);
}
