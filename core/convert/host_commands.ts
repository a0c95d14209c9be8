// How a new file fares among the commands that its host has already.
import { memoized } from "../base/collect.ts";
import { silently } from "../base/or_warn.ts";
import { type Asking, inspect } from "../base/questions.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { itemsInFolders, type MenuItem, menuOf } from "../catalog/menu.ts";
import { Switches } from "../catalog/switches.ts";
import { type Definition, nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { FoundDefinition, Place } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Catalogs } from "./catalogs.ts";

/** A command file that is about to be written. */
interface NewFile {
  readonly place: Place;
  readonly path: string;
  readonly source: string;
  readonly text: string;
  /** The name that the file's path gives. */
  readonly newName: string;
  /** What the host makes of the file, if the caller has read that already. */
  readonly definition?: Definition;
}

interface Prospects {
  /** The other files of the same scope that have the name. The host would run only one of them and the new file. */
  readonly namesakes: readonly Entry[];
  /** A warning, if the host's settings would keep the file from being loaded. */
  readonly switchedOff: string | null;
}

export class HostCommands {
  readonly #switches: Switches;
  readonly #catalog = memoized((user: boolean) => this.catalogs.inFoldersOf(this.host, user));
  readonly #byName = memoized((user: boolean) => silently(this.#readFolders(user)));
  readonly #inMenu = memoized((user: boolean) => silently(this.#readMenu(user)));

  constructor(
    private readonly host: Host,
    private readonly catalogs: Catalogs,
    private readonly workspace: Workspace,
  ) {
    this.#switches = new Switches(workspace);
  }

  *prospectsOf(file: NewFile): Asking<Prospects> {
    const { place: { trustScope, distance }, path, source } = file;
    const { host } = this;
    const definition = file.definition ?? (yield* this.#define(file));
    if (!definition) return { namesakes: [], switchedOff: null };

    const real = (yield* inspect(path))?.real ?? path;
    const origin = { kind: "hand-placed" } as const;
    const found: FoundDefinition = { definition, trustScope, distance, origin, path, real, source, generated: false };
    const namesakes = yield* this.#namesakesOf(found);
    const reason = yield* silently(this.#switches.reasonOff(found, host));
    return {
      namesakes,
      switchedOff: reason && `${host.title} will not load ${source}, because ${reason}`,
    };
  }

  *#define({ place, path, source, text, newName }: NewFile): Asking<Definition | undefined> {
    const reading = place.read({ path, source, trustScope: place.trustScope, text }, newName, this.workspace);
    return (yield* silently(reading)).definitions[0];
  }

  *#namesakesOf(found: FoundDefinition): Asking<Entry[]> {
    const user = found.trustScope.kind === "user";
    const items = (yield* this.#byName(user)).get(nameKey(found.definition.name)) ?? [];
    const rivals = items.map(({ entry }) => entry).filter((entry) => this.#competes(entry, found));
    // A menu examines every file, and most names have no rival.
    if (!rivals.length) return [];
    const inMenu = yield* this.#inMenu(user);
    return rivals.filter((entry) => inMenu.has(entry));
  }

  /** A menu tells the host's own entries by their host, which this catalog has narrowed. */
  #hostIn({ byPath, off }: Catalog): Host {
    const entries = [...byPath, ...off.map(({ entry }) => entry)];
    return entries.find(({ host }) => host.id === this.host.id)?.host ?? this.host;
  }

  *#readFolders(user: boolean): Asking<Map<string, MenuItem[]>> {
    const catalog = yield* this.#catalog(user);
    const items = itemsInFolders(this.#hostIn(catalog), catalog, this.workspace);
    return Map.groupBy(items.filter(({ entry }) => entry.origin.kind === "hand-placed"), ({ name }) => nameKey(name));
  }

  /** A file that has a fault, or that loses to another, still has its name. */
  *#readMenu(user: boolean): Asking<Set<Entry>> {
    const catalog = yield* this.#catalog(user);
    const { loaded, leftOut } = yield* menuOf(this.#hostIn(catalog), catalog, this.workspace);
    const items = [...loaded, ...leftOut.filter(({ cause }) => cause === "refused" || cause === "overridden")];
    return new Set(items.map(({ entry }) => entry));
  }

  #competes(other: Entry, { definition, trustScope, real }: FoundDefinition): boolean {
    const { menu, skillWriter } = this.host;
    const isSameKind = Boolean(other.definition.isSkill) === Boolean(definition.isSkill);
    const kindsCompete = isSameKind || Boolean(menu?.skillsAreCommands || skillWriter?.sharesNames);
    const isSameScope = other.trustScope.kind === trustScope.kind && other.trustScope.root === trustScope.root;
    return kindsCompete && isSameScope && other.real !== real;
  }
}
