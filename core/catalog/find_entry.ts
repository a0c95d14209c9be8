import type { Asking } from "../base/questions.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { pluginNameOf } from "../model/origin.ts";
import type { Layout, Place } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Unreadable } from "./read/command_files.ts";
import { isFallback, winnerOf, winnerWithSpares } from "./precedence.ts";
import { placesOf, readPlace } from "./read/read_place.ts";
import { Switches } from "./switches.ts";

interface Lookup {
  readonly entry: Entry | undefined;
  /** What could not be read, and might have answered instead. */
  readonly unreadable: readonly Unreadable[];
}

type NameKind = "first name" | "alias" | "spare name";

function mayGive(kind: NameKind, layout: Layout | undefined): boolean {
  if (kind === "first name") return true;
  if (layout?.ownName === "is a spare name") return kind === "spare name";
  // A place with no layout is one file, which may give any aliases.
  return kind === "alias" && (!layout || layout.ownName !== undefined || layout.foundBy === "contents");
}

function namesOf({ definition: { name, aliases = [], spareName } }: Entry, kind: NameKind): readonly string[] {
  if (kind === "spare name") return spareName ? [spareName] : [];
  return kind === "alias" ? aliases : [name];
}

/** Runs searches in order until one finds an original. A fallback counts only if none does. */
function* firstOriginal(searches: Iterable<Asking<Entry | undefined>>): Asking<Entry | undefined> {
  let copy: Entry | undefined;
  for (const search of searches) {
    const entry = yield* search;
    if (entry && !isFallback(entry)) return entry;
    copy ??= entry;
  }
  return copy;
}

/** The search for a name among one host's commands, which reads as few files as possible, and each place once. */
class HostSearch {
  readonly unreadable: Unreadable[] = [];
  private readonly key: string;
  private readonly places: readonly Place[];
  private readonly results = {
    "first name": new Map<Place, Entry | undefined>(),
    alias: new Map<Place, Entry | undefined>(),
    "spare name": new Map<Place, Entry | undefined>(),
  };
  private readonly switches: Switches;
  private installed: readonly Place[] | undefined;

  constructor(
    private readonly name: string,
    private readonly host: Host,
    private readonly workspace: Workspace,
    isAlone: boolean,
  ) {
    this.key = nameKey(name);
    this.places = placesOf(host, workspace, isAlone);
    this.switches = new Switches(workspace);
  }

  private *inPlace(place: Place, kind: NameKind): Asking<Entry | undefined> {
    const known = this.results[kind];
    if (known.has(place)) return known.get(place);
    const { host, workspace } = this;
    const { entries, unreadable } = yield* readPlace({ host, place, workspace }, this.name, kind !== "first name");
    this.unreadable.push(...unreadable);
    const named: Entry[] = [];
    for (const entry of entries) {
      const hasName = namesOf(entry, kind).some((each) => nameKey(each) === this.key);
      if (hasName && !(yield* this.switches.reasonOff(entry, host))) named.push(entry);
    }
    known.set(place, winnerOf(named));
    return known.get(place);
  }

  private inPlaces(places: readonly Place[], kind: NameKind): Asking<Entry | undefined> {
    const searched = places.filter(({ off, layout }) => !off && mayGive(kind, layout));
    return firstOriginal(searched.map((place) => this.inPlace(place, kind)));
  }

  /** `kit:hello` is most likely in the plugin `kit`, and then no other plugin need be read. */
  private *inNamedPlugin(): Asking<Entry | undefined> {
    const [plugin, command] = this.key.split("/");
    if (command === undefined || !this.host.installedPlaces) return undefined;
    const places = yield* this.host.installedPlaces(this.workspace, plugin);
    return yield* this.inPlaces(places.filter(({ origin }) => pluginNameOf(origin) === plugin), "first name");
  }

  private *inInstalled(kind: NameKind): Asking<Entry | undefined> {
    this.installed ??= this.host.installedPlaces ? yield* this.host.installedPlaces(this.workspace) : [];
    return yield* this.inPlaces(this.installed, kind);
  }

  /** Whether a place nearer than `limit` has an original with the name. */
  *hasNearer(limit: number): Asking<boolean> {
    const nearer = this.places.filter(({ distance }) => distance < limit);
    const entry = yield* firstOriginal([this.inPlaces(nearer, "first name"), this.inPlaces(nearer, "alias")]);
    return entry !== undefined && !isFallback(entry);
  }

  /** The command that this host would give the name to. */
  winner(): Asking<Entry | undefined> {
    return firstOriginal([
      this.inPlaces(this.places, "first name"),
      this.inNamedPlugin(),
      this.inInstalled("first name"),
      this.inPlaces(this.places, "alias"),
      this.inInstalled("alias"),
    ]);
  }

  /** The command of this host that has the name as a spare one. Every file that may give one has to be read. */
  bySpareName(): Asking<Entry | undefined> {
    return this.inPlaces(this.places, "spare name");
  }
}

/** The nearest command in the project. `searches` gets the search of each host that had to be asked. */
function* nearestInProject(
  name: string,
  hosts: readonly Host[],
  workspace: Workspace,
  searches: HostSearch[],
): Asking<Entry | undefined> {
  let nearest: Entry | undefined;
  for (const host of hosts) {
    const search = new HostSearch(name, host, workspace, hosts.length === 1);
    searches.push(search);
    const limit = nearest?.distance ?? Infinity;
    if (!(yield* search.hasNearer(limit))) continue;
    // A farther place of the same host may be stronger, as the user's folder is in Claude Code.
    const entry = yield* search.winner();
    if (entry && entry.distance < limit) nearest = entry;
    if (nearest?.distance === 0) break;
  }
  return nearest;
}

/** The first host's original, where none lies nearer than another. Copies compete as originals would. */
function* firstOfAnyHost(searches: readonly HostSearch[]): Asking<Entry | undefined> {
  const copies: Entry[] = [];
  for (const search of searches) {
    const entry = yield* search.winner();
    if (entry && !isFallback(entry)) return entry;
    if (entry) copies.push(entry);
  }
  return winnerOf(copies);
}

/** A spare name counts only where no original has the name, so an ordinary call never pays for the search. */
function* orBySpareName(named: Entry | undefined, searches: readonly HostSearch[]): Asking<Entry | undefined> {
  if (named && !isFallback(named)) return named;
  const spares: Entry[] = [];
  for (const search of searches) {
    const entry = yield* search.bySpareName();
    if (entry) spares.push(entry);
  }
  return winnerWithSpares(named, spares);
}

function mightHaveWon({ host, distance, failure }: Unreadable, winner: Entry, hosts: readonly Host[]): boolean {
  if (failure === winner.definition.failure) return false;
  const isEarlier = hosts.indexOf(host) < hosts.indexOf(winner.host);
  return host === winner.host || distance < winner.distance || (distance === winner.distance && isEarlier);
}

/** Finds the command file that answers to a name. The winner is the same as in the whole catalog. */
export function* findEntry(name: string, hosts: readonly Host[], workspace: Workspace): Asking<Lookup> {
  const searches: HostSearch[] = [];
  // The project comes first, so that its commands never wait for the user's many skills and plugins to be read.
  const named = (yield* nearestInProject(name, hosts, workspace, searches)) ?? (yield* firstOfAnyHost(searches));
  const entry = yield* orBySpareName(named, searches);
  const unreadable = searches.flatMap((search) => search.unreadable);
  return { entry, unreadable: unreadable.filter((each) => !entry || mightHaveWon(each, entry, hosts)) };
}
