import { dirname } from "node:path";
import { asFailure, Failure, usageError } from "../base/failure.ts";
import { didYouMean } from "../base/nearest.ts";
import { isInside } from "../base/paths.ts";
import { type Asking, deferred, inspect } from "../base/questions.ts";
import { type Catalog, isHidden, isReadme, readCatalog } from "../catalog/catalog.ts";
import { nearestProject } from "../catalog/nearest_project.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import { requireTrust } from "../workspace/trust.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { convertCommand, type Converted } from "./convert_command.ts";
import { getsSkill, permitWrite } from "./destination.ts";
import { type CopyState, hasOriginal, isCopyFrom, stateOf } from "./existing_copy.ts";
import { requireSafeName, skillNameFor } from "./names.ts";
import { requireNoPrivateText } from "./require_no_private_text.ts";
import { SeenSkills } from "./seen_skills.ts";

const originalsAt = deferred(async () => (await import("./originals_at.ts")).originalsAt);

/** What `slash convert` is asked to do. */
export interface Conversion {
  /** Every host, whether or not its commands are converted. */
  readonly hosts: readonly Host[];
  readonly from: readonly Host[];
  readonly into: Host;
  /** The commands to convert. With no names and no paths, all of them are. */
  readonly names: readonly string[];
  /** The absolute paths of files, plugins and collections to convert. */
  readonly paths?: readonly string[];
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
  /** A message for each skill that needs no copy, because the target sees it already. */
  readonly seen: readonly string[];
  /** The earlier copies whose original is gone, or no longer converts. */
  readonly orphans: readonly string[];
}

/** A command to convert, and the project that its copy goes in, which is null for the user's own folder. */
interface Job {
  readonly entry: Entry;
  readonly root: string | null;
}

/** The host with only those of its hand-placed commands that lie in the wanted places. */
function withPlaces(host: Host, isWanted: (place: Place) => boolean): Host {
  return { ...host, places: (workspace) => host.places(workspace).filter(isWanted), installedPlaces: undefined };
}

/** The host with only the user's hand-placed commands, or only the project's. */
function inScope(host: Host, user: boolean): Host {
  return withPlaces(host, ({ trustScope }) => (trustScope.kind === "user") === user);
}

/** The host with only the user's commands, those of the user's plugins included. */
function withUsersPlugins(host: Host): Host {
  return {
    ...inScope(host, true),
    *installedPlaces(workspace) {
      const places = host.installedPlaces ? yield* host.installedPlaces(workspace) : [];
      return places.filter(({ trustScope }) => trustScope.kind === "user");
    },
  };
}

function sourceHosts({ from, into, names, user }: Conversion): Host[] {
  // Of the target's own commands, only those that it has stopped reading need a copy.
  const sources = from.map((host) => host === into ? withPlaces(host, ({ isRetired }) => Boolean(isRetired)) : host);
  // A command that is named without --user may be the project's or the user's.
  if (names.length) return user ? sources.map(withUsersPlugins) : sources;
  // Otherwise a command of the other scope must not shadow one that is to be converted.
  return sources.map((host) => inScope(host, user));
}

function allOriginals({ winners }: Catalog, { into, user }: Conversion): Entry[] {
  const entries: Entry[] = [];
  for (const [key, entry] of winners) {
    const isAlias = key !== nameKey(entry.definition.name);
    const isInScope = (entry.trustScope.kind === "user") === user;
    // A skill that is kept out of the menu is still there for the model to use.
    const isUnused = entry.definition.isSkill && into.skillWriter ? isReadme(entry) : isHidden(entry);
    if (isInScope && !isAlias && !entry.generated && !isUnused) entries.push(entry);
  }
  return entries;
}

function originalNamed(key: string, { entries, winners }: Catalog, user: boolean): Entry {
  const entry = winners.get(key);
  if (entry && !entry.generated) return entry;
  const hint = didYouMean(key, entries.map(({ definition }) => definition.name));
  throw usageError(`no other host has a command "${key}"${user ? " of yours" : ""}${hint}`);
}

function entriesToConvert(catalog: Catalog, conversion: Conversion): Entry[] {
  const { names, paths = [], user } = conversion;
  if (!names.length && !paths.length) return allOriginals(catalog, conversion);
  names.forEach(requireSafeName);
  return [...new Set(names.map((name) => originalNamed(nameKey(name), catalog, user)))];
}

function isRespelt({ definition: { name, isSkill = false } }: Entry, into: Host): boolean {
  return getsSkill(into, isSkill) && skillNameFor(name) !== name;
}

/** Converts commands one by one, and collects their copies and the reasons why some have none. */
class CopyPlanner {
  /** By path. */
  readonly copies = new Map<string, Copy>();
  readonly leftOut: string[] = [];
  readonly seen: string[] = [];
  /** The command that each path is for, even where that command is left out. */
  readonly #claims = new Map<string, Entry>();
  /** The commands of every host. They are read only for a skill, or when a file is in the way of a copy. */
  #catalog: Catalog | undefined;
  readonly #seenSkills = new Map<Host, SeenSkills>();

  constructor(private readonly conversion: Conversion, private readonly workspace: Workspace) {}

  *add(job: Job): Asking<void> {
    try {
      yield* this.#convert(job);
    } catch (error) {
      this.leftOut.push(`/${job.entry.definition.name}: ${asFailure(error).message}`);
    }
  }

  *#wholeCatalog(): Asking<Catalog> {
    this.#catalog ??= yield* readCatalog(this.conversion.hosts, this.workspace);
    return this.#catalog;
  }

  *#skillsSeenBy(host: Host): Asking<SeenSkills> {
    const seen = this.#seenSkills.get(host) ?? new SeenSkills(yield* this.#wholeCatalog(), host, this.workspace);
    this.#seenSkills.set(host, seen);
    return seen;
  }

  /** Where the target sees this command as a skill already, if it does. */
  *#whereSeen({ entry, root }: Job): Asking<string | null> {
    const { into } = this.conversion;
    if (!getsSkill(into, Boolean(entry.definition.isSkill))) return null;
    const seen = yield* this.#skillsSeenBy(into);
    return yield* seen.find(entry, root);
  }

  *#requireNoNamesake(entry: Entry, copy: Converted): Asking<void> {
    const { hosts, into } = this.conversion;
    for (const host of hosts.filter((each) => each.dropsNamesakes && each !== into)) {
      const seen = yield* this.#skillsSeenBy(host);
      seen.requireNoNamesake(skillNameFor(entry.definition.name), copy);
    }
  }

  *#convert(job: Job): Asking<void> {
    const { conversion: { into, lossy }, workspace } = this;
    const { entry, root } = job;
    const { definition: { name }, source: original, trustScope } = entry;
    const seenAt = yield* this.#whereSeen(job);
    if (seenAt) {
      this.seen.push(`/${name}: ${into.title} already sees this skill, at ${seenAt}, so nothing is copied`);
      return;
    }
    if (!root && trustScope.kind === "project") {
      yield* requireTrust(workspace, trustScope.owner, [`make ${original} a command of your own, which always runs`]);
    }
    yield* requireNoPrivateText(entry, workspace);
    const converted = yield* convertCommand(entry, into, root, workspace);
    if (getsSkill(into, Boolean(entry.definition.isSkill))) yield* this.#requireNoNamesake(entry, converted);

    const earlier = this.#claims.get(converted.path);
    if (earlier) {
      const owner = `/${earlier.definition.name} (${earlier.source})`;
      this.leftOut.push(`/${name} (${original}): ${converted.source} is taken by ${owner}`);
      return;
    }
    this.#claims.set(converted.path, entry);
    if (converted.losses.length && !lossy) {
      this.leftOut.push(`/${name} (${original}): ${converted.losses.join("; ")}; --lossy writes it anyway`);
      return;
    }

    yield* permitWrite(converted.path, converted.place, workspace);
    const state = yield* stateOf(converted);
    if (state === "foreign" || (converted.items && state === "drifted")) {
      yield* this.#requireNoOriginalAt(converted, entry);
    }
    this.copies.set(converted.path, { ...converted, name, original, state });
  }

  /** Throws if an original lies where a copy goes, as links can make it. Not even --force may replace an original. */
  *#requireNoOriginalAt({ path, source, items }: Converted, entry: Entry): Asking<void> {
    const info = yield* inspect(items ? dirname(path) : path);
    if (!info) return;
    const catalog = yield* this.#wholeCatalog();
    const all = [entry, ...catalog.entries, ...[...catalog.sameFile.values()].flat()];
    const replaced = new Set([path, ...(items ?? []).map(({ name }) => `${dirname(path)}/${name}`)]);
    const isOriginal = (other: Entry) => other === entry || !(other.generated || replaced.has(other.path));
    const original = all.find((other) => isInside(info.real, other.real) && isOriginal(other));
    if (!original) return;
    if (items) throw new Failure(`the folder of ${source} holds the original ${original.source}`);
    throw new Failure(`${source} is the same file as the original ${original.source}`);
  }
}

/** The earlier copies that this conversion covers and does not write again. */
function* findOrphans(
  { hosts, from, into, names, paths = [], user }: Conversion,
  copies: ReadonlyMap<string, Copy>,
  workspace: Workspace,
): Asking<string[]> {
  const keys = new Set([...names.map(nameKey), ...into.skillWriter ? names.map(skillNameFor) : []]);
  const { entries } = yield* readCatalog([inScope(into, user)], workspace);
  const orphans: string[] = [];
  for (const entry of entries) {
    if (!entry.generated || copies.has(entry.path)) continue;
    if ((names.length || paths.length) && !keys.has(nameKey(entry.definition.name))) continue;
    // The original may be there still, in a host that was not looked at.
    if (from.length < hosts.length && !(yield* isCopyFrom(entry.path, from, workspace))) continue;
    // A copy that was made from a path or a plugin is covered only by a call that names it.
    if (!(yield* isCopyFrom(entry.path, hosts, workspace)) && (yield* hasOriginal(entry, workspace))) continue;
    orphans.push(entry.source);
  }
  return orphans;
}

/** Works out all that `slash convert` would write, and writes nothing. */
export function* planConversion(conversion: Conversion, workspace: Workspace): Asking<ConversionPlan> {
  const { hosts, from, into, names, paths = [], user } = conversion;
  const catalog = yield* readCatalog(sourceHosts(conversion), workspace);
  const unreadable = names.length || paths.length ? [] : [...catalog.unreadable];
  const jobs = entriesToConvert(catalog, conversion).map((entry): Job => (
    { entry, root: entry.trustScope.kind === "user" ? null : entry.trustScope.root }
  ));
  if (paths.length) {
    const project = yield* nearestProject(hosts, workspace);
    const files = yield* originalsAt(paths, from, project, workspace);
    unreadable.push(...files.unreadable);
    for (const entry of files.entries) jobs.push({ entry, root: user ? null : project });
  }

  const planner = new CopyPlanner(conversion, workspace);
  // A name that needs no respelling has the first claim to its folder.
  jobs.sort((a, b) => Number(isRespelt(a.entry, into)) - Number(isRespelt(b.entry, into)));
  for (const job of jobs) yield* planner.add(job);
  return {
    copies: [...planner.copies.values()],
    leftOut: unreadable.map(({ failure }) => failure.message).concat(planner.leftOut),
    seen: planner.seen,
    orphans: yield* findOrphans(conversion, planner.copies, workspace),
  };
}
