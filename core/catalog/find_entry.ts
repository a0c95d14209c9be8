import type { Asking } from "../base/questions.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Unreadable } from "./command_files.ts";
import { namesIn, winnerOf } from "./precedence.ts";
import { placesOf, readPlace } from "./read_place.ts";

export interface Lookup {
  readonly entry: Entry | undefined;
  /** What could not be read and might have answered instead. */
  readonly unreadable: readonly Unreadable[];
}

/** Finds the command file that answers to a name, and looks no further than it must. */
export function* findEntry(name: string, hosts: readonly Host[], workspace: Workspace): Asking<Lookup> {
  const key = nameKey(name);
  const matches: Entry[] = [];
  const unreadable: (Unreadable & { host: Host })[] = [];
  let nearest: number | null = null;

  /** Reads a host's places in order, until one has the name. Says whether one did. */
  function* search(host: Host, places: readonly Place[]): Asking<boolean> {
    // A place that is no nearer than the best so far matters only by beating a nearer one of its own host.
    const last = places.findLastIndex(({ distance }) => nearest === null || distance < nearest);
    for (const place of places.slice(0, last + 1)) {
      const files = yield* readPlace(host, place, workspace, name);
      const named = namesIn(files.entries).filter(([each]) => each === key).map(([, entry]) => entry);
      for (const lost of files.unreadable) unreadable.push({ ...lost, host });
      for (const entry of named) matches.push(entry);
      if (named.every((entry) => entry.generated)) continue;
      nearest = Math.min(nearest ?? Infinity, place.distance);
      return true;
    }
    return false;
  }

  for (const host of hosts) {
    const isHandPlaced = yield* search(host, placesOf(host, workspace));
    if (!isHandPlaced && host.installedPlaces) yield* search(host, yield* host.installedPlaces(workspace));
    if (nearest === 0) break;
  }
  const entry = winnerOf(matches);
  const mightWin = ({ host, distance, failure }: (typeof unreadable)[number]): boolean => {
    if (!entry) return true;
    if (failure === entry.definition.failure) return false;
    const isEarlier = hosts.indexOf(host) < hosts.indexOf(entry.host);
    return host === entry.host || distance < entry.distance || (distance === entry.distance && isEarlier);
  };
  return { entry, unreadable: unreadable.filter(mightWin) };
}
