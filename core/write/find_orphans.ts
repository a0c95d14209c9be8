import { isInside } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { readCatalog } from "../catalog/catalog.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { inScope } from "./choose_originals.ts";
import type { Conversion, Copy } from "./conversion.ts";
import { isCopyFrom, originalPathOf } from "./existing_copy.ts";
import { skillNameFor } from "./names.ts";

function isNamed({ definition }: Entry, { names, into }: Conversion): boolean {
  const key = nameKey(definition.name);
  return names.some((name) => nameKey(name) === key || (into.skillWriter && skillNameFor(name) === key));
}

/** Whether this conversion would write a copy again, if its original were there and converted. */
function* isCovered(copy: Entry, conversion: Conversion, workspace: Workspace): Asking<boolean> {
  const { hosts, from, names, paths = [] } = conversion;
  const original = yield* originalPathOf(copy, workspace);
  const isGone = (yield* inspect(original))?.kind !== "file";
  const isEveryHost = from.length === hosts.length;

  // With --from, an original that is still there may belong to a host that was not looked at.
  if (paths.some((path) => isInside(path, original))) return isGone || isEveryHost;
  if ((names.length || paths.length) && !isNamed(copy, conversion)) return false;
  if (yield* isCopyFrom(copy.path, from, workspace)) return true;
  // What is left was made from another host's command, a plugin or a path that this call does not give.
  return isGone && isEveryHost;
}

/** The earlier copies that this conversion covers and does not write again. */
export function* findOrphans(
  conversion: Conversion,
  copies: ReadonlyMap<string, Copy>,
  workspace: Workspace,
): Asking<string[]> {
  const { entries } = yield* readCatalog([inScope(conversion.into, conversion.user)], workspace);
  const orphans: string[] = [];
  for (const entry of entries) {
    if (!entry.generated || copies.has(entry.path)) continue;
    if (yield* isCovered(entry, conversion, workspace)) orphans.push(entry.source);
  }
  return orphans;
}
