import { EXIT } from "../base/failure.ts";
import { type Asking, deferred } from "../base/questions.ts";
import { readCatalog } from "../catalog/catalog.ts";
import { nearestProject } from "../catalog/nearest_project.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { entriesToConvert, sourceHosts } from "./choose_originals.ts";
import type { Conversion, ConversionPlan } from "./conversion.ts";
import { CopyPlanner, type Job } from "./copy_planner.ts";
import { getsSkill } from "./destination.ts";
import { findOrphans } from "./find_orphans.ts";
import { skillNameFor } from "./names.ts";

const originalsAt = deferred(async () => (await import("./originals_at.ts")).originalsAt);

function isRespelt({ definition: { name, isSkill = false } }: Entry, into: Host): boolean {
  return getsSkill(into, isSkill) && skillNameFor(name) !== name;
}

/** Works out all that `slash convert` would write, and writes nothing. */
export function* planConversion(conversion: Conversion, workspace: Workspace): Asking<ConversionPlan> {
  const { hosts, from, into, names, paths = [], user } = conversion;
  const catalog = yield* readCatalog(sourceHosts(conversion), workspace);
  const unreadable = names.length || paths.length ? [] : [...catalog.unreadable];
  const jobs = entriesToConvert(catalog, conversion).map((entry): Job => (
    { entry, root: entry.trustScope.kind === "user" ? null : entry.trustScope.root }
  ));
  if (paths.length) {
    const project = yield* nearestProject(hosts, workspace);
    const files = yield* originalsAt(paths, from, project, workspace);
    unreadable.push(...files.unreadable);
    for (const entry of files.entries) jobs.push({ entry, root: user ? null : project });
  }

  const planner = new CopyPlanner(conversion, workspace);
  // A name that needs no respelling has the first claim to its folder.
  jobs.sort((a, b) => Number(isRespelt(a.entry, into)) - Number(isRespelt(b.entry, into)));
  for (const job of jobs) yield* planner.add(job);
  const tried = new Set([...jobs.map(({ entry }) => entry.path), ...unreadable.map(({ path }) => path)]);
  return {
    copies: [...planner.copies.values()],
    leftOut: unreadable.map(({ failure }) => failure.message).concat(planner.leftOut),
    needsTrust: planner.needsTrust || unreadable.some(({ failure }) => failure.status === EXIT.needsTrust),
    seen: planner.seen,
    orphans: yield* findOrphans(conversion, planner.copies, tried, workspace),
  };
}
