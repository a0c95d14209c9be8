import { note } from "../../adapters/terminal/output.ts";
import { silently } from "../../core/base/or_warn.ts";
import type { Asking } from "../../core/base/questions.ts";
import { findEntry } from "../../core/catalog/find_entry.ts";
import type { Call } from "../../core/cli/parse/parse_call.ts";
import { hiddenByVerb } from "../../core/cli/parse/verbs.ts";
import type { Context } from "./context.ts";

/** Says how to reach a user's command that has the name of the verb that was called. */
export function* noteHiddenCommand({ verb, operands }: Call, context: Context): Asking<void> {
  // In `slash show show` the user has named the command already.
  // Tab has no room for a note, and in a shell block it would become prompt text.
  const isTab = verb === "completions" && operands.length > 1;
  if (!verb || operands[0] === verb || isTab || context.chain.length) return;
  const { entry } = yield* silently(findEntry(verb, context.hosts, context.workspace));
  if (entry) note(hiddenByVerb(verb, entry.source));
}
