import type { Asking } from "../base/questions.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Unreadable } from "./command_files.ts";
import { namesIn, winnerOf } from "./precedence.ts";
import { placesOf, readPlace } from "./read_place.ts";

/** Every command file that can be seen from here. */
export interface Catalog {
  /** By host, then strongest first. */
  readonly entries: readonly Entry[];
  /** The entry that answers to each name, by `nameKey`. */
  readonly winners: ReadonlyMap<string, Entry>;
  readonly unreadable: readonly Unreadable[];
}

export function* readCatalog(hosts: readonly Host[], workspace: Workspace): Asking<Catalog> {
  let [entries, unreadable]: [Entry[], Unreadable[]] = [[], []];
  const byName = new Map<string, Entry[]>();
  for (const host of hosts) {
    const installed = host.installedPlaces ? yield* host.installedPlaces(workspace) : [];
    for (const place of [...placesOf(host, workspace), ...installed]) {
      const files = yield* readPlace(host, place, workspace);
      for (const [key, entry] of namesIn(files.entries)) byName.get(key)?.push(entry) ?? byName.set(key, [entry]);
      entries = entries.concat(files.entries);
      unreadable = unreadable.concat(files.unreadable);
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
