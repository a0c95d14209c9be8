import { note } from "../../adapters/terminal/output.ts";
import { silently } from "../../core/base/or_warn.ts";
import type { Asking } from "../../core/base/questions.ts";
import type { Catalog } from "../../core/catalog/catalog.ts";
import { findEntry } from "../../core/catalog/find_entry.ts";
import type { Call } from "../../core/cli/parse/parse_call.ts";
import { hiddenByVerb } from "../../core/cli/parse/verbs.ts";
import type { Host } from "../../core/model/host.ts";
import type { Context } from "./context.ts";

/** To find a plugin's command by its short name, every skill of every plugin must be read. That is too much for a note. */
function withoutPlugins(hosts: readonly Host[]): Host[] {
  return hosts.map((host) => ({ ...host, installedPlaces: undefined }));
}

/** Says how to reach a user's command that has the name of the called verb. With a `catalog` there is no search. */
export function* noteHiddenCommand({ verb, operands }: Call, context: Context, catalog?: Catalog): Asking<void> {
  // In `slash show show` the user has named the command already.
  // Tab has no room for a note, and in a shell block it would become prompt text.
  const isTab = verb === "completions" && operands.length > 1;
  if (!verb || operands[0] === verb || isTab || context.chain.length) return;
  const entry = catalog
    ? catalog.winners.get(verb)
    : (yield* silently(findEntry(verb, withoutPlugins(context.hosts), context.workspace))).entry;
  if (entry) note(hiddenByVerb(verb, entry.source));
}
