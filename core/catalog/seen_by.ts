import type { Asking } from "../base/questions.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { holds, type Place } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Catalog } from "./catalog.ts";
import { Switches } from "./switches.ts";

/** Works out which agents' own menus offer a command's file. */
export class Menus {
  private readonly switches: Switches;
  private readonly borrowed: ReadonlyMap<Host, readonly Pick<Place, "path" | "layout">[]>;

  constructor(private readonly catalog: Catalog, private readonly hosts: readonly Host[], workspace: Workspace) {
    this.switches = new Switches(workspace);
    this.borrowed = new Map(hosts.map((host) => [host, host.alsoReads?.(workspace) ?? []]));
  }

  private *offers(host: Host, entry: Entry): Asking<boolean> {
    if (host === entry.host) return !host.isFormatOnly && !entry.definition.hidden && !this.catalog.retired.has(entry);
    const isInBorrowedFolder = this.borrowed.get(host)!.some((place) => holds(place, entry.path));
    return isInBorrowedFolder && !(yield* this.switches.reasonOff(entry, host));
  }

  /** The ids of the hosts that offer a command, by any of the paths to its file. */
  *seenBy(entry: Entry): Asking<string[]> {
    const paths = [entry, ...this.catalog.sameFile.get(entry) ?? []];
    const ids = new Set<string>();
    for (const host of this.hosts) {
      for (const each of paths) if (yield* this.offers(host, each)) ids.add(host.id);
    }
    return [...ids];
  }
}
