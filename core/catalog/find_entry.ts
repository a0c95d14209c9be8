import type { Asking } from "../base/questions.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { pluginNameOf } from "../model/origin.ts";
import type { Place } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type CommandFiles, joinFiles, type Unreadable } from "./command_files.ts";
import { namesIn, winnerOf } from "./precedence.ts";
import { placesOf, readPlace } from "./read_place.ts";
import { Switches } from "./switches.ts";

export interface Lookup {
  readonly entry: Entry | undefined;
  /** What could not be read, and might have answered instead. */
  readonly unreadable: readonly Unreadable[];
}

/** One search for a name. It gives the winner that the whole catalog would, but reads as few files as it can. */
class Search {
  readonly unreadable: Unreadable[] = [];
  private readonly key: string;
  private readonly switches: Switches;
  private readonly results = new Map<Place, Entry | undefined>();

  constructor(private readonly name: string, private readonly workspace: Workspace) {
    this.key = nameKey(name);
    this.switches = new Switches(workspace);
  }

  /** The strongest command with the name in a group of places, of those that are switched on. */
  private *inGroup(host: Host, places: readonly Place[]): Asking<Entry | undefined> {
    const parts: CommandFiles[] = [];
    for (const place of places) parts.push(yield* readPlace({ host, place, workspace: this.workspace }, this.name));
    const { entries, unreadable } = joinFiles(parts);
    this.unreadable.push(...unreadable);
    const named: Entry[] = [];
    for (const [key, entry] of namesIn(entries)) {
      if (key === this.key && !(yield* this.switches.reasonOff(entry, host))) named.push(entry);
    }
    return winnerOf(named);
  }

  /** The command in the first of these hand-placed places that has one. A copy counts only if no original follows. */
  *firstIn(host: Host, places: readonly Place[]): Asking<Entry | undefined> {
    let copy: Entry | undefined;
    for (const place of places) {
      if (!this.results.has(place)) this.results.set(place, yield* this.inGroup(host, [place]));
      const entry = this.results.get(place);
      if (entry && !entry.generated) return entry;
      copy ??= entry;
    }
    return copy;
  }

  *installed(host: Host): Asking<Entry | undefined> {
    if (!host.installedPlaces) return undefined;
    const isOn = (place: Place) => !place.off;
    // `kit:hello` is most likely in the plugin `kit`, and then no other plugin need be read.
    const [plugin, command] = this.key.split("/");
    if (command !== undefined) {
      const places = yield* host.installedPlaces(this.workspace, plugin);
      const own = places.filter((place) => isOn(place) && pluginNameOf(place.origin) === plugin);
      const entry = yield* this.inGroup(host, own);
      if (entry && !entry.generated && nameKey(entry.definition.name) === this.key) return entry;
    }
    return yield* this.inGroup(host, (yield* host.installedPlaces(this.workspace)).filter(isOn));
  }
}

function* searchHosts(search: Search, hosts: readonly Host[], workspace: Workspace): Asking<Entry | undefined> {
  const placesByHost = new Map<Host, Place[]>();
  let nearest: Entry | undefined;
  // The project comes first, so that its commands never wait for the user's many skills and plugins to be read.
  for (const host of hosts) {
    const places = placesOf(host, workspace);
    placesByHost.set(host, places);
    const limit = nearest?.distance ?? Infinity;
    const nearer = yield* search.firstIn(host, places.filter(({ distance }) => distance < limit));
    if (!nearer || nearer.generated) continue;
    // A farther place of the same host may be stronger, as the user's folder is in Claude Code.
    const entry = yield* search.firstIn(host, places);
    if (entry && entry.distance < limit) nearest = entry;
    if (nearest?.distance === 0) break;
  }
  if (nearest) return nearest;

  // The copies that `convert` wrote answer only if nothing else does.
  const copies: Entry[] = [];
  for (const [host, places] of placesByHost) {
    for (const step of [search.firstIn(host, places), search.installed(host)]) {
      const entry = yield* step;
      if (entry && !entry.generated) return entry;
      if (entry) copies.push(entry);
    }
  }
  return winnerOf(copies);
}

function mightHaveWon({ host, distance, failure }: Unreadable, winner: Entry, hosts: readonly Host[]): boolean {
  if (failure === winner.definition.failure) return false;
  const isEarlier = hosts.indexOf(host) < hosts.indexOf(winner.host);
  return host === winner.host || distance < winner.distance || (distance === winner.distance && isEarlier);
}

/** Finds the command file that answers to a name. */
export function* findEntry(name: string, hosts: readonly Host[], workspace: Workspace): Asking<Lookup> {
  const search = new Search(name, workspace);
  const entry = yield* searchHosts(search, hosts, workspace);
  return { entry, unreadable: search.unreadable.filter((each) => !entry || mightHaveWon(each, entry, hosts)) };
}
