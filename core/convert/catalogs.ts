// The commands that a conversion compares its copies with. A home may hold hundreds of skills and plugins that have no
// bearing on a project's copies, so each step reads the smallest catalog that answers it.
import { memoized } from "../base/collect.ts";
import { silently } from "../base/or_warn.ts";
import { isInside } from "../base/paths.ts";
import type { Asking } from "../base/questions.ts";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import { commandsIn } from "../collection/pinned_commands.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { inScope, withInstalled, withNoPlaces } from "./narrowed_hosts.ts";

/** Each catalog is read when it is first needed, and is valid for as long as no file is written. */
export class Catalogs {
  /** All that every host has. */
  readonly whole = memoized<void, Catalog>(() => readCatalog(this.hosts, this.workspace));
  /** Every host's hand-placed commands: the user's own, or else the project's. The entries have narrowed hosts. */
  readonly handPlaced = memoized((user: boolean) => this.#readHandPlaced(user));
  /** All that one host has, and what lies in the folders that it borrows from others. */
  readonly seenBy = memoized((host: Host) => readCatalog(this.#withLenders(host), this.workspace));
  readonly #ofUser = memoized((host: Host) => readCatalog([inScope(host, true)], this.workspace));
  readonly #ofProject = memoized((host: Host) => readCatalog([inScope(host, false)], this.workspace));
  readonly #installedPlaces = memoized((host: Host) => host.installedPlaces!(this.workspace));
  /** The scopes, as `handPlaced` takes them, whose catalog has been read. */
  readonly #scopesRead = new Set<boolean>();
  readonly #bySource = new Map<string, readonly Entry[]>();

  constructor(private readonly hosts: readonly Host[], private readonly workspace: Workspace) {}

  /** One host's hand-placed commands: the user's own, or else the project's. */
  ofHost(host: Host, user: boolean): Asking<Catalog> {
    return user ? this.#ofUser(host) : this.#ofProject(host);
  }

  /** The host, which reads its records of what is installed only once, however many copies ask about them. */
  withRecordsKept(host: Host): Host {
    return { ...host, installedPlaces: host.installedPlaces && (() => this.#installedPlaces(host)) };
  }

  /** The commands that `slash run --from HOST --original SOURCE` chooses from. */
  *inSource(host: Host, source: string): Asking<readonly Entry[]> {
    const key = `${host.id} ${source}`;
    if (!this.#bySource.has(key)) {
      this.#bySource.set(key, yield* silently(commandsIn(source, [this.withRecordsKept(host)], this.workspace)));
    }
    return this.#bySource.get(key)!;
  }

  /** At least that part of `handPlaced` which lies in a host's own folders, or in those that it borrows. */
  inFoldersOf(host: Host, user: boolean): Asking<Catalog> {
    if (this.#scopesRead.has(user)) return this.handPlaced(user);
    return readCatalog(this.#withLenders(host).map((each) => inScope(each, user)), this.workspace);
  }

  #readHandPlaced(user: boolean): Asking<Catalog> {
    this.#scopesRead.add(user);
    return readCatalog(this.hosts.map((host) => inScope(host, user)), this.workspace);
  }

  /** The host, and the other hosts with only the places that it borrows from them. */
  #withLenders(host: Host): Host[] {
    const borrowed = host.alsoReads?.(this.workspace) ?? [];
    const isBorrowed = (place: Place) =>
      borrowed.some(({ path }) => isInside(path, place.path) || isInside(place.path, path));
    const narrowed = (other: Host) => borrowed.length ? withInstalled(other, isBorrowed) : withNoPlaces(other);
    return this.hosts.map((each) => each === host ? host : narrowed(each));
  }
}
