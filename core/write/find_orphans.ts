import type { Asking } from "../base/questions.ts";
import { readCatalog } from "../catalog/catalog.ts";
import { nameKey } from "../model/command.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { inScope } from "./choose_originals.ts";
import type { Conversion, Copy } from "./conversion.ts";
import { hasOriginal, isCopyFrom } from "./existing_copy.ts";
import { skillNameFor } from "./names.ts";

/** The earlier copies that this conversion covers and does not write again. */
export function* findOrphans(
  { hosts, from, into, names, paths = [], user }: Conversion,
  copies: ReadonlyMap<string, Copy>,
  workspace: Workspace,
): Asking<string[]> {
  const keys = new Set([...names.map(nameKey), ...into.skillWriter ? names.map(skillNameFor) : []]);
  const { entries } = yield* readCatalog([inScope(into, user)], workspace);
  const orphans: string[] = [];
  for (const entry of entries) {
    if (!entry.generated || copies.has(entry.path)) continue;
    if ((names.length || paths.length) && !keys.has(nameKey(entry.definition.name))) continue;
    // The original may be there still, in a host that was not looked at.
    if (from.length < hosts.length && !(yield* isCopyFrom(entry.path, from, workspace))) continue;
    // A copy that was made from a path or a plugin is covered only by a call that names it.
    if (!(yield* isCopyFrom(entry.path, hosts, workspace)) && (yield* hasOriginal(entry, workspace))) continue;
    orphans.push(entry.source);
  }
  return orphans;
}
