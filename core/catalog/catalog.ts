import type { Asking } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { CommandFiles, Unreadable } from "./read/command_files.ts";
import { namesIn, winnerOf, winnerWithSpares } from "./precedence.ts";
import { placesOf, readPlace } from "./read/read_place.ts";
import { Switches } from "./switches.ts";

/** A command that is installed, but switched off. */
interface SwitchedOff {
  readonly entry: Entry;
  readonly reason: string;
}

/** Every command file that can be seen from here. */
export interface Catalog extends CommandFiles {
  /** By host, then strongest first. A file that several paths reach under one name is here once. */
  readonly entries: readonly Entry[];
  /** The entries of the hosts' places in the same order, with one for each path to a file. */
  readonly byPath: readonly Entry[];
  /** The entry that answers to each name, by `nameKey`. */
  readonly winners: ReadonlyMap<string, Entry>;
  /** For an entry whose file is reached by other paths too, the entries of those paths. */
  readonly sameFile: ReadonlyMap<Entry, readonly Entry[]>;
  /** The entries that their host's menu does not offer, since it no longer reads their folder. */
  readonly retired: ReadonlySet<Entry>;
  readonly off: readonly SwitchedOff[];
}

type RivalsByName = ReadonlyMap<string, readonly Entry[]>;

function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Finds the entries that are one file under one name, and keeps the one of them that would answer. */
function findSameFiles(rivalsByName: RivalsByName): Map<Entry, Entry[]> {
  const sameFile = new Map<Entry, Entry[]>();
  for (const [key, rivals] of rivalsByName) {
    if (rivals.length === 1) continue;
    const namesakes = rivals.filter(({ definition }) => nameKey(definition.name) === key);
    const winner = winnerOf(rivals)!;
    for (const entries of Map.groupBy(namesakes, ({ real }) => real).values()) {
      const kept = entries.includes(winner) ? winner : winnerOf(entries)!;
      // One file can define a name twice, and those are two commands.
      const others = entries.filter((entry) => entry.path !== kept.path || entry.host !== kept.host);
      if (others.length) sameFile.set(kept, others);
    }
  }
  return sameFile;
}

function findWinners(rivalsByName: RivalsByName, entries: readonly Entry[]): Map<string, Entry> {
  const winners = new Map(Array.from(rivalsByName, ([key, rivals]) => [key, winnerOf(rivals)!]));
  const withSpareName = entries.filter(({ definition }) => definition.spareName);
  const sparesByName = Map.groupBy(withSpareName, ({ definition }) => nameKey(definition.spareName!));
  for (const [key, spares] of sparesByName) winners.set(key, winnerWithSpares(winners.get(key), spares)!);
  return winners;
}

/** A file is listed and checked under only one of its paths, so each of its entries is told of every saved link. */
function shareSavedLinks(entries: readonly Entry[]): void {
  const linksByFile = new Map<string, SourceFile[]>();
  for (const { real, savedLinks = [] } of entries) {
    for (const link of savedLinks) addTo(linksByFile, real, link);
  }
  if (!linksByFile.size) return;
  for (const entry of entries) entry.savedLinks = linksByFile.get(entry.real);
}

/** Reads every place of these hosts. The files of a plugin that is switched off are read only `withPluginsOff`. */
export function readCatalog(hosts: readonly Host[], workspace: Workspace, withPluginsOff = false): Asking<Catalog> {
  return readCatalogWith(({ off }) => withPluginsOff || !off, hosts, workspace);
}

/** Reads the hosts' own places, and the wanted ones among those of what the hosts have installed. */
export function* readCatalogWith(
  isWanted: (installed: Place) => boolean,
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<Catalog> {
  const switches = new Switches(workspace);
  const entries: Entry[] = [];
  const unreadable: Unreadable[] = [];
  const retired = new Set<Entry>();
  const off: SwitchedOff[] = [];
  const rivalsByName = new Map<string, Entry[]>();
  for (const host of hosts) {
    const installed = host.installedPlaces ? yield* host.installedPlaces(workspace) : [];
    const places = placesOf(host, workspace, hosts.length === 1);
    for (const place of [...places, ...installed.filter(isWanted)]) {
      const files = yield* readPlace({ host, place, workspace });
      if (!place.off) unreadable.push(...files.unreadable);
      for (const entry of files.entries) {
        const reason = place.off ?? (yield* switches.reasonOff(entry, host));
        if (reason) off.push({ entry, reason });
        else entries.push(entry);
        if (place.isRetired) retired.add(entry);
      }
    }
    for (const [key, entry] of namesIn(entries.filter((each) => each.host === host))) addTo(rivalsByName, key, entry);
  }

  shareSavedLinks(entries);
  const sameFile = findSameFiles(rivalsByName);
  const repeated = new Set([...sameFile.values()].flat());
  const winners = findWinners(rivalsByName, entries);
  const distinct = entries.filter((entry) => !repeated.has(entry));
  return { entries: distinct, byPath: entries, unreadable, winners, sameFile, retired, off };
}

/** A catalog of files that lie in no host's place, and so shadow nothing. */
export function catalogOfLoose(files: CommandFiles): Catalog {
  return { ...files, byPath: files.entries, winners: new Map(), sameFile: new Map(), retired: new Set(), off: [] };
}

export function isReadme({ definition }: Entry): boolean {
  return /(^|[/:])readme$/i.test(definition.name);
}

/** Whether a list leaves a command out unless it is asked for all. */
export function isHidden(entry: Entry): boolean {
  return entry.definition.hidden === true || isReadme(entry);
}

/** All the entries, with those that are left out of `entries` because a link makes them the same file as another. */
export function everyEntry({ entries, sameFile }: Catalog): Entry[] {
  return entries.concat([...sameFile.values()].flat());
}

/** Whether two entries of one name are one file, or identical copies of a skill. */
export function isSameCommand(a: Entry, b: Entry): boolean {
  const skillText = ({ definition }: Entry) => definition.isSkill ? definition.fields?.file.text : undefined;
  return a.real === b.real || (skillText(a) !== undefined && skillText(a) === skillText(b));
}
