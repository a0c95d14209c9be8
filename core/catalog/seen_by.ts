import type { Asking } from "../base/questions.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Catalog, isSameCommand } from "./catalog.ts";
import { type Menu, type MenuItem, menuOf } from "./menu.ts";

/** An entry that is in a host's menu, or would be but for a fault in its file or a rival for its name. */
interface Sighting {
  readonly host: Host;
  readonly entry: Entry;
  readonly isOffered: boolean;
}

function sightingsIn({ loaded, leftOut }: Menu, host: Host): Sighting[] {
  const sighting = ({ entry }: MenuItem, isOffered: boolean): Sighting => ({ host, entry, isOffered });
  const read = leftOut.filter(({ cause }) => cause === "refused" || cause === "overridden");
  return [...loaded.map((item) => sighting(item, !item.isHidden)), ...read.map((item) => sighting(item, false))];
}

/** Looks a command up in the menus of several agents. The menus are made once, at the first question. */
export class Menus {
  private readonly byHost = new Map<Host, Menu>();
  private byName: ReadonlyMap<string, readonly Sighting[]> | undefined;

  constructor(
    private readonly catalog: Catalog,
    private readonly hosts: readonly Host[],
    private readonly workspace: Workspace,
  ) {}

  /** The menu of one host, which need not be among those that commands are looked up in. */
  *of(host: Host): Asking<Menu> {
    if (!this.byHost.has(host)) this.byHost.set(host, yield* menuOf(host, this.catalog, this.workspace));
    return this.byHost.get(host)!;
  }

  private *namesakesOf({ definition }: Entry): Asking<readonly Sighting[]> {
    if (!this.byName) {
      const all: Sighting[][] = [];
      for (const host of this.hosts) all.push(sightingsIn(yield* this.of(host), host));
      this.byName = Map.groupBy(all.flat(), ({ entry }) => nameKey(entry.definition.name));
    }
    return this.byName.get(nameKey(definition.name)) ?? [];
  }

  /** The ids of the hosts whose menus offer a command's file, by any path, or an identical copy. */
  *seenBy(entry: Entry): Asking<string[]> {
    if (entry.definition.isBuiltIn) return this.hosts.filter((host) => host === entry.host).map(({ id }) => id);
    const namesakes = yield* this.namesakesOf(entry);
    return hostIds(namesakes.filter((each) => each.isOffered && isSameCommand(each.entry, entry)));
  }

  /** The ids of the hosts that try to load a command's file, whether or not they then offer the command. */
  *readBy(entry: Entry): Asking<string[]> {
    const namesakes = yield* this.namesakesOf(entry);
    return hostIds(namesakes.filter((each) => each.entry.real === entry.real));
  }
}

function hostIds(sightings: readonly Sighting[]): string[] {
  return [...new Set(sightings.map(({ host }) => host.id))];
}
