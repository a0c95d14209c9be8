import { basename, dirname } from "node:path";
import { EXIT } from "../base/failure.ts";
import type { Asking } from "../base/questions.ts";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { nearestProject } from "../catalog/nearest_project.ts";
import { notingUnlisted } from "../collection/search.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { SKILL_FILE_NAME } from "../model/skill_format.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Conversion, ConversionPlan } from "./conversion.ts";
import { findOrphans } from "./copies/find_orphans.ts";
import { type CommandToCopy, CopyPlanner } from "./copy_planner.ts";
import { getsSkill } from "./destination.ts";
import { skillNameFor } from "./names.ts";
import { entriesToConvert, sourceHosts } from "./originals/choose_originals.ts";
import { originalsAt } from "./originals/originals_at.ts";

function isRespelt({ definition: { name, isSkill = false } }: Entry, into: Host): boolean {
  return getsSkill(into, isSkill) && skillNameFor(name) !== name;
}

function hasOriginal({ winners }: Catalog, name: string): boolean {
  return winners.get(nameKey(name))?.generated === false;
}

/** With several targets, a name that only this one has is there for the others. */
function* namesForOthers(
  { into, names, hasOtherTargets }: Conversion,
  catalog: Catalog,
  workspace: Workspace,
): Asking<string[]> {
  const unknown = names.filter((name) => !hasOriginal(catalog, name));
  if (!hasOtherTargets || !unknown.length) return [];
  const own = yield* readCatalog([into], workspace);
  return unknown.filter((name) => hasOriginal(own, name));
}

/** Works out all that `slash convert` would write, and writes nothing. */
export function* planConversion(conversion: Conversion, workspace: Workspace): Asking<ConversionPlan> {
  const { hosts, from, into, names, paths = [], user } = conversion;
  const takesAll = !names.length && !paths.length;
  const unlisted = new Map<string, string>();
  const reading = readCatalog(sourceHosts(conversion), workspace);
  const catalog = yield* takesAll ? notingUnlisted(reading, unlisted) : reading;
  const unreadable = takesAll ? [...catalog.unreadable] : [];
  const skipped = yield* namesForOthers(conversion, catalog, workspace);
  const originals = entriesToConvert(catalog, conversion, skipped).map((entry): CommandToCopy => (
    { entry, root: entry.trustScope.kind === "user" ? null : entry.trustScope.root, isNamed: names.length > 0 }
  ));
  if (paths.length) {
    const project = yield* nearestProject(hosts, workspace);
    const files = yield* notingUnlisted(originalsAt(paths, from, project, workspace), unlisted);
    unreadable.push(...files.unreadable);
    for (const entry of files.entries) {
      // A collection names none of the commands in it.
      const isOwnFolder = basename(entry.path) === SKILL_FILE_NAME && paths.includes(dirname(entry.path));
      originals.push({ entry, root: user ? null : project, isNamed: isOwnFolder || paths.includes(entry.path) });
    }
  }

  const planner = new CopyPlanner(conversion, workspace);
  // A name that needs no respelling has the first claim to its folder.
  originals.sort((a, b) => Number(isRespelt(a.entry, into)) - Number(isRespelt(b.entry, into)));
  for (const command of originals) yield* planner.add(command);
  const tried = new Set([...originals.map(({ entry }) => entry.path), ...unreadable.map(({ path }) => path)]);
  const unlistedFolders = Array.from(unlisted, ([folder, problem]) => `${folder} ${problem}`);
  return {
    copies: [...planner.copies.values()],
    leftOut: unreadable.map(({ failure }) => failure.message).concat(unlistedFolders, planner.leftOut),
    needsTrust: planner.needsTrust || unreadable.some(({ failure }) => failure.status === EXIT.needsTrust),
    hasUnreadable: planner.hasUnreadable || unreadable.length > 0 || unlisted.size > 0,
    seen: planner.seen,
    orphans: yield* findOrphans(conversion, planner.copies, tried, workspace),
  };
}
