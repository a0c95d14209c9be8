import { asFailure, Failure, usageError } from "../base/failure.ts";
import { didYouMean } from "../base/nearest.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { type Catalog, isHidden, readCatalog } from "../catalog/catalog.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { convertCommand, type Converted } from "./convert_command.ts";
import { permitWrite, placeToWrite } from "./destination.ts";
import { type CopyState, isCopyFrom, stateOf } from "./existing_copy.ts";
import { requireSafeName } from "./names.ts";
import { requireNoPrivateText } from "./require_no_private_text.ts";

/** What `slash convert` is asked to do. */
export interface Conversion {
  /** Every host, whether or not its commands are converted. */
  readonly hosts: readonly Host[];
  readonly from: readonly Host[];
  readonly into: Host;
  /** The commands to convert. With no names, all of them are. */
  readonly names: readonly string[];
  /** Whether to take the user's commands, and not the project's. */
  readonly user: boolean;
  /** Whether to convert a command even if its copy would mean something else. */
  readonly lossy: boolean;
}

/** A file that is ready to be written. */
export interface Copy extends Converted {
  readonly name: string;
  /** The path of the original, as users see it. */
  readonly original: string;
  readonly state: CopyState;
}

export interface ConversionPlan {
  readonly copies: readonly Copy[];
  /** A message for each command or file that is not converted, which names it and gives the reason. */
  readonly leftOut: readonly string[];
  /** The earlier copies whose original is gone, or no longer converts. */
  readonly orphans: readonly string[];
}

/** The host with only the user's hand-placed commands, or only the project's. */
function inScope(host: Host, user: boolean): Host {
  return {
    ...host,
    places: (workspace) => host.places(workspace).filter(({ trustScope }) => (trustScope.kind === "user") === user),
    installedPlaces: undefined,
  };
}

function sourceHosts({ from, into, names, user }: Conversion): Host[] {
  const others = from.filter((host) => host !== into);
  // A command that is named without --user may be the project's or the user's.
  if (names.length && !user) return others;
  // Otherwise a command of the other scope must not shadow one that is to be converted.
  return others.map((host) => inScope(host, user));
}

function allOriginals({ winners }: Catalog, user: boolean): Entry[] {
  const entries: Entry[] = [];
  for (const [key, entry] of winners) {
    const isAlias = key !== nameKey(entry.definition.name);
    const isInScope = (entry.trustScope.kind === "user") === user;
    if (isInScope && !isAlias && !entry.generated && !isHidden(entry)) entries.push(entry);
  }
  return entries;
}

function originalNamed(key: string, { entries, winners }: Catalog, user: boolean): Entry {
  const entry = winners.get(key);
  if (entry && !entry.generated) return entry;
  const hint = didYouMean(key, entries.map(({ definition }) => definition.name));
  throw usageError(`no other host has a command "${key}"${user ? " of yours" : ""}${hint}`);
}

function entriesToConvert(catalog: Catalog, { names, user }: Conversion): Entry[] {
  if (!names.length) return allOriginals(catalog, user);
  names.forEach(requireSafeName);
  const keys = new Set(names.map(nameKey));
  return [...keys].map((key) => originalNamed(key, catalog, user));
}

/** The commands of every host but the target, less copies, by the path of their file with links resolved. */
function* originalsByRealPath({ hosts, into }: Conversion, workspace: Workspace): Asking<Map<string, Entry>> {
  const { entries } = yield* readCatalog(hosts.filter((host) => host !== into), workspace);
  return new Map(entries.filter(({ generated }) => !generated).map((entry) => [entry.real, entry]));
}

/** Converts commands one by one, and collects their copies and the reasons why some have none. */
class CopyPlanner {
  /** By path. */
  readonly copies = new Map<string, Copy>();
  readonly leftOut: string[] = [];
  /** Read only when a file is in the way of a copy, which is rare. */
  #originals: Map<string, Entry> | undefined;

  constructor(private readonly conversion: Conversion, private readonly workspace: Workspace) {}

  *add(entry: Entry): Asking<void> {
    try {
      yield* this.#convert(entry);
    } catch (error) {
      this.leftOut.push(`/${entry.definition.name}: ${asFailure(error).message}`);
    }
  }

  *#convert(entry: Entry): Asking<void> {
    const { conversion: { into, lossy }, workspace } = this;
    const { definition: { name }, source: original, trustScope } = entry;
    yield* requireNoPrivateText(entry, workspace);
    const place = yield* placeToWrite(into, trustScope.kind === "user" ? null : trustScope.root, workspace);
    const converted = yield* convertCommand(entry, into, place, workspace);

    const earlier = this.copies.get(converted.path);
    if (earlier) {
      this.leftOut.push(`/${name} (${original}): ${converted.source} is taken by /${earlier.name}`);
      return;
    }
    if (converted.losses.length && !lossy) {
      this.leftOut.push(`/${name} (${original}): ${converted.losses.join("; ")}; --lossy writes it anyway`);
      return;
    }

    yield* permitWrite(converted.path, place, workspace);
    const state = yield* stateOf(converted);
    if (state === "foreign") yield* this.#requireNoOriginalAt(converted);
    this.copies.set(converted.path, { ...converted, name, original, state });
  }

  /** Throws if links make the path of a copy and that of an original one file, which not even --force may replace. */
  *#requireNoOriginalAt({ path, source }: Converted): Asking<void> {
    this.#originals ??= yield* originalsByRealPath(this.conversion, this.workspace);
    const info = yield* inspect(path);
    const original = info && this.#originals.get(info.real);
    if (original) throw new Failure(`${source} is the same file as the original ${original.source}`);
  }
}

/** The earlier copies that this conversion covers and does not write again. */
function* findOrphans(
  { hosts, from, into, names, user }: Conversion,
  copies: ReadonlyMap<string, Copy>,
  workspace: Workspace,
): Asking<string[]> {
  const keys = new Set(names.map(nameKey));
  const { entries } = yield* readCatalog([inScope(into, user)], workspace);
  const orphans: string[] = [];
  for (const entry of entries) {
    if (!entry.generated || copies.has(entry.path)) continue;
    if (names.length && !keys.has(nameKey(entry.definition.name))) continue;
    // The original may be there still, in a host that was not looked at.
    if (from.length < hosts.length && !(yield* isCopyFrom(entry.path, from, workspace))) continue;
    orphans.push(entry.source);
  }
  return orphans;
}

/** Works out all that `slash convert` would write, and writes nothing. */
export function* planConversion(conversion: Conversion, workspace: Workspace): Asking<ConversionPlan> {
  const catalog = yield* readCatalog(sourceHosts(conversion), workspace);
  const planner = new CopyPlanner(conversion, workspace);
  for (const entry of entriesToConvert(catalog, conversion)) yield* planner.add(entry);

  const unreadable = conversion.names.length ? [] : catalog.unreadable.map(({ failure }) => failure.message);
  return {
    copies: [...planner.copies.values()],
    leftOut: unreadable.concat(planner.leftOut),
    orphans: yield* findOrphans(conversion, planner.copies, workspace),
  };
}
