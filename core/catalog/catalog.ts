import type { Asking } from "../ask.ts";
import { nameKey } from "../command.ts";
import type { Host } from "../host.ts";
import type { World } from "../world.ts";
import { type Entry, namesIn, type Unreadable, winnerOf } from "./entry.ts";
import { placesOf, readPlace } from "./read_place.ts";

/** Every command file that can be seen from here. */
export interface Catalog {
  /** By host, then strongest first. */
  readonly entries: readonly Entry[];
  /** The entry that answers to each name, by `nameKey`. */
  readonly winners: ReadonlyMap<string, Entry>;
  readonly unreadable: readonly Unreadable[];
}

export function* readCatalog(hosts: readonly Host[], world: World): Asking<Catalog> {
  let [entries, unreadable]: [Entry[], Unreadable[]] = [[], []];
  const byName = new Map<string, Entry[]>();
  for (const host of hosts) {
    for (const place of placesOf(host, world)) {
      const findings = yield* readPlace(host, place, world);
      for (const [key, entry] of namesIn(findings.entries)) byName.get(key)?.push(entry) ?? byName.set(key, [entry]);
      entries = entries.concat(findings.entries);
      unreadable = unreadable.concat(findings.unreadable);
    }
  }
  return { entries, unreadable, winners: new Map(Array.from(byName, ([key, rivals]) => [key, winnerOf(rivals)!])) };
}

export function isReadme({ definition }: Entry): boolean {
  return /(^|[/:])readme$/i.test(definition.name);
}

export function isHidden(entry: Entry): boolean {
  return entry.definition.hidden === true || isReadme(entry);
}

/** The command with the longest name that a line starts with. */
export function longestName({ winners }: Catalog, line: string): Entry | undefined {
  const start = `${nameKey(line).replace(/\s/g, " ")} `;
  const [key = ""] = [...winners.keys()].filter((key) => start.startsWith(`${key} `)).sort((a, b) =>
    b.length - a.length
  );
  return winners.get(key);
}
