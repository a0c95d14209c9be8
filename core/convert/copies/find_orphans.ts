import { isInside, resolvePath } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import { readCatalog } from "../../catalog/catalog.ts";
import { nameKey } from "../../model/command.ts";
import type { Entry } from "../../model/entry.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";
import type { Conversion, Copy } from "../conversion.ts";
import { skillNameFor } from "../names.ts";
import { inScope } from "../originals/choose_originals.ts";
import { originalNamedIn } from "./existing_copy.ts";

/**
 * The earlier copies that this conversion covers and does not write again. `tried` has the paths of the originals that
 * the conversion has tried to convert.
 */
export function* findOrphans(
  { hosts, from, into, names, paths = [], user }: Conversion,
  copies: ReadonlyMap<string, Copy>,
  tried: ReadonlySet<string>,
  workspace: Workspace,
): Asking<string[]> {
  const keys = new Set([...names.map(nameKey), ...into.skillWriter ? names.map(skillNameFor) : []]);
  const sourcePlaces = from.flatMap((host) => host.places(workspace));
  const sourceFolders = sourcePlaces.map(({ trustScope, path }) => showPath(workspace, trustScope, path));

  function* isCovered(copy: Entry): Asking<boolean> {
    const source = yield* originalNamedIn(copy.path);
    const original = resolvePath(copy.trustScope.project, source, workspace.home);
    const isGone = (yield* inspect(original))?.kind !== "file";
    // The search of a folder passes over some files, which a call may have named one by one.
    if (paths.some((path) => isInside(path, original))) return isGone || tried.has(original);
    if ((names.length || paths.length) && !keys.has(nameKey(copy.definition.name))) return false;
    if (sourceFolders.some((folder) => `${source}/`.startsWith(`${folder}/`))) return true;
    // What is left was made from another host's command, a plugin or a path that this call does not give.
    return isGone && from.length === hosts.length;
  }

  const { entries } = yield* readCatalog([inScope(into, user)], workspace);
  const orphans: string[] = [];
  for (const entry of entries) {
    if (!entry.generated || copies.has(entry.path)) continue;
    if (yield* isCovered(entry)) orphans.push(entry.source);
  }
  return orphans;
}
