import type { Asking } from "../ask.ts";
import { nameKey } from "../command.ts";
import type { Host } from "../host.ts";
import type { World } from "../world.ts";
import { type Entry, namesIn, type Unreadable, winnerOf } from "./entry.ts";
import { placesOf, readPlace } from "./read_place.ts";

export interface Lookup {
  readonly entry: Entry | undefined;
  /** What could not be read and might have answered instead. */
  readonly unreadable: readonly Unreadable[];
}

/** Finds the command file that answers to a name, and looks no further than it must. */
export function* find(name: string, hosts: readonly Host[], world: World): Asking<Lookup> {
  const key = nameKey(name);
  const matches: Entry[] = [];
  const unreadable: (Unreadable & { host: Host })[] = [];
  let nearest: number | null = null;
  for (const host of hosts) {
    const places = placesOf(host, world);
    // A place that is no nearer than the best so far matters only by beating a nearer one of its own host.
    const last: number = places.findLastIndex(({ distance }) => nearest === null || distance < nearest);
    for (const place of places.slice(0, last + 1)) {
      const findings = yield* readPlace(host, place, world, name);
      const named = namesIn(findings.entries).filter(([each]) => each === key).map(([, entry]) => entry);
      for (const lost of findings.unreadable) unreadable.push({ ...lost, host });
      for (const entry of named) matches.push(entry);
      if (named.every((entry) => entry.generated)) continue;
      nearest = Math.min(nearest ?? Infinity, place.distance);
      break;
    }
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
