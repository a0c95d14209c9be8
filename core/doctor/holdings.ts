// What a plugin or a folder holds, and what that would add to each agent's requests. Nothing of it runs.
import { silently } from "../base/or_warn.ts";
import { type Asking, warn } from "../base/questions.ts";
import { type Catalog, catalogOfLoose, isReadme, isSameCommand, readCatalog } from "../catalog/catalog.ts";
import { menuOf } from "../catalog/menu.ts";
import { readPlace } from "../catalog/read/read_place.ts";
import { type Row, rowsOfLoose } from "../catalog/rows.ts";
import { filesBelow } from "../collection/files_below.ts";
import { nameKey } from "../model/command.ts";
import { type Entry, unprefixedName } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { pluginNameOf } from "../model/origin.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { listCost } from "./list_cost.ts";

/** What some skills and commands would add to an agent's list of skills, if it had no others. */
export interface Cost {
  readonly host: Host;
  readonly estimatedTokens: number;
  /** The names that would reach the model with no description. */
  readonly undescribed: readonly string[];
}

export interface Holdings {
  readonly rows: readonly Row[];
  readonly commands: number;
  readonly skills: number;
  readonly costs: readonly Cost[];
}

/** A plugin's holdings, and a sentence for each agent that has or offers the plugin. */
export interface PluginHoldings extends Holdings {
  readonly standing: readonly string[];
}

function* costIn(host: Host, entries: readonly Entry[], workspace: Workspace): Asking<Cost | null> {
  const own = entries.filter((entry) => entry.host === host);
  // Any agent can be given skills that are in the common format.
  const common = entries.filter((entry) => entry.host.isFormatOnly);
  const given = withoutRepeats([...own, ...common]).map((entry) => ({ ...entry, host }));
  const { loaded } = yield* menuOf(host, catalogOfLoose({ entries: given, unreadable: [] }), workspace);
  const cost = loaded.length ? yield* listCost(host, loaded, workspace) : null;
  if (!cost?.listed.length) return null;
  const undescribed = cost.listed.filter(({ description }) => description === null).map(({ name }) => name);
  return { host, estimatedTokens: cost.tokens, undescribed: undescribed.sort() };
}

function* holdingsOf(
  entries: readonly Entry[],
  catalog: Catalog,
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<Holdings> {
  const costs: Cost[] = [];
  for (const host of hosts) {
    const cost = yield* costIn(host, entries, workspace);
    if (cost) costs.push(cost);
  }
  const distinct = withoutRepeats(entries);
  for (const { definition: { failure } } of distinct) if (failure) yield* warn(failure.message);
  const usable = distinct.filter((entry) => !entry.definition.failure && !isReadme(entry));
  const skills = usable.filter(({ definition }) => definition.isSkill).length;
  const rows = yield* rowsOfLoose(distinct, catalog, hosts, workspace);
  return { rows, commands: usable.length - skills, skills, costs };
}

/** A plugin that is made for several agents has each command once for each of them, and they may differ in its prefix. */
function isRepeat(a: Entry, b: Entry): boolean {
  return (a.host !== b.host || a.definition.name === b.definition.name) && isSameCommand(a, b);
}

function withoutRepeats(entries: readonly Entry[]): Entry[] {
  const kept: Entry[] = [];
  for (const namesakes of Map.groupBy(entries, (entry) => nameKey(unprefixedName(entry))).values()) {
    kept.push(...namesakes.filter((entry) => namesakes.find((other) => isRepeat(entry, other)) === entry));
  }
  return kept;
}

export function* holdingsOfFolder(path: string, hosts: readonly Host[], workspace: Workspace): Asking<Holdings> {
  const { entries, unreadable } = yield* filesBelow(path, hosts, workspace);
  for (const { failure } of unreadable) yield* warn(failure.message);
  return yield* holdingsOf(entries, yield* silently(readCatalog(hosts, workspace)), hosts, workspace);
}

/** The plugin of this name that is installed, on or off, or else lies in a marketplace's clone. Null if there is none. */
export function* holdingsOfPlugin(
  name: string,
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<PluginHoldings | null> {
  const catalog = yield* readCatalog(hosts, workspace, true);
  const isInPlugin = ({ origin }: Entry) => pluginNameOf(origin) === name;
  const entries: Entry[][] = [];
  const standing: string[] = [];
  for (const host of hosts) {
    const on = catalog.byPath.filter((entry) => entry.host === host && isInPlugin(entry));
    const off = catalog.off.filter(({ entry }) => entry.host === host && isInPlugin(entry));
    if (on.length) {
      entries.push(on);
      standing.push(`on in ${host.title}`);
    } else if (off.length) {
      entries.push(off.map(({ entry }) => entry));
      standing.push(`off in ${host.title}: ${off[0]!.reason}`);
    } else {
      const offer = host.offeredPlugin && (yield* host.offeredPlugin(name, workspace));
      if (!offer) continue;
      const parts: Entry[] = [];
      for (const place of offer.places) parts.push(...(yield* readPlace({ host, place, workspace })).entries);
      entries.push(parts);
      standing.push(`not installed in ${host.title}, whose marketplace ${offer.marketplace} has it`);
    }
  }
  return standing.length ? { ...yield* holdingsOf(entries.flat(), catalog, hosts, workspace), standing } : null;
}
