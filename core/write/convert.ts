import { dirname } from "node:path";
import { asFailure, Failure, usageError } from "../base/failure.ts";
import { didYouMean } from "../base/nearest.ts";
import { ancestors } from "../base/paths.ts";
import { type Asking, inspect, read } from "../base/questions.ts";
import { normalise } from "../base/source.ts";
import { type Catalog, isHidden, readCatalog } from "../catalog/catalog.ts";
import { GENERATED_MARK, isGenerated } from "../catalog/generated.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import { isPrivate } from "../workspace/private_paths.ts";
import { requireTrust } from "../workspace/trust.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";
import { placeToWrite, requireSafeName } from "./command_file.ts";
import { convertCommand, type Converted } from "./convert_command.ts";

export interface Conversion {
  /** Every host, whether or not its commands are converted. */
  readonly hosts: readonly Host[];
  readonly from: readonly Host[];
  readonly into: Host;
  readonly names: readonly string[];
  /** Whether to take the user's commands, not the project's. */
  readonly user: boolean;
  readonly lossy: boolean;
}

/** What is at the path of a copy now: nothing, the same text, a copy that differs, or something that is no copy. */
export type State = "absent" | "same" | "drifted" | "foreign";

export interface Copy extends Converted {
  readonly name: string;
  readonly original: string;
  readonly state: State;
}

export interface ConversionPlan {
  readonly copies: readonly Copy[];
  /** Each names a command or file, and the reason. */
  readonly leftOut: readonly string[];
  /** Copies from earlier that nothing would be written over: their original is gone, or no longer converts. */
  readonly orphans: readonly string[];
}

/** A project's link must not lead a write out of it. */
export function* permitWrite(path: string, { trustScope }: Place, workspace: Workspace): Asking<void> {
  for (const folder of trustScope.kind === "project" ? ancestors(dirname(path)) : []) {
    const found = yield* inspect(folder);
    if (!found) continue;
    return isPrivate(workspace, trustScope, found.real)
      ? yield* requireTrust(workspace, trustScope.owner, [`write in ${found.real}`])
      : undefined;
  }
}

/** A regular file's text, with no BOM and with line ends as on Unix. It is empty where the file cannot be read. */
function* textAt(path: string): Asking<string> {
  const reading = yield* read(path);
  return "text" in reading ? normalise(reading.text) : "";
}

export function* stateOf({ path, text }: Converted): Asking<State> {
  const found = yield* inspect(path);
  if (!found) return "absent";
  if (found.kind !== "file") return "foreign";
  const current = yield* textAt(path);
  if (current === text) return "same";
  return isGenerated(current) ? "drifted" : "foreign";
}

/** The commands of every host but the target, copies aside, by the path of their file with links resolved. */
function* originalsByFile({ hosts, into }: Conversion, workspace: Workspace): Asking<Map<string, Entry>> {
  const { entries } = yield* readCatalog(hosts.filter((host) => host !== into), workspace);
  const originals = new Map<string, Entry>();
  for (const entry of entries.filter(({ generated }) => !generated)) {
    const found = yield* inspect(entry.path);
    if (found) originals.set(found.real, entry);
  }
  return originals;
}

/** Fails where links make the path of a copy and that of an original one file. */
function* requireNoOriginal({ path, source }: Converted, originals: ReadonlyMap<string, Entry>): Asking<void> {
  const found = yield* inspect(path);
  const original = found && originals.get(found.real);
  if (original) throw new Failure(`${source} is the same file as the original ${original.source}`);
}

/** Runs a step, and gives the paths of the files that it read. */
function* filesReadBy(asking: Asking<unknown>): Asking<string[]> {
  const paths: string[] = [];
  let step = asking.next();
  while (!step.done) {
    if (step.value.kind === "read") paths.push(step.value.path);
    step = asking.next(yield step.value);
  }
  return paths;
}

/** A project's copy is there to be shared, so it must not hold the text of a private file that its template takes in. */
function* requireNoPrivateText({ definition, trustScope, path: own }: Entry, workspace: Workspace): Asking<void> {
  if (trustScope.kind !== "project") return;
  for (const path of yield* filesReadBy(definition.open())) {
    const found = path === own ? null : yield* inspect(path);
    if (found && isPrivate(workspace, trustScope, found.real)) {
      const shown = showPath(workspace, trustScope, found.real);
      throw new Failure(`its copy would hold the text of ${shown}, which is hidden or outside the project`);
    }
  }
}

/** The host with only the user's places, or only the project's. */
function inScope(host: Host, user: boolean): Host {
  return {
    ...host,
    places: (workspace) => host.places(workspace).filter(({ trustScope }) => (trustScope.kind === "user") === user),
  };
}

/** Whether the comment at the start of a copy names an original in one of these hosts' places. */
function* isCopyFrom(copy: Entry, hosts: readonly Host[], workspace: Workspace): Asking<boolean> {
  const start = `${GENERATED_MARK} from `;
  const comment = (yield* textAt(copy.path)).split("\n", 2).find((line) => line.startsWith(start)) ?? "";
  const original = comment.slice(start.length);
  return hosts.flatMap((host) => host.places(workspace))
    .some(({ trustScope, path }) => `${original}/`.startsWith(`${showPath(workspace, trustScope, path)}/`));
}

/** The earlier copies that this conversion covers and does not write again. */
function* findOrphans(
  conversion: Conversion,
  copies: ReadonlyMap<string, Copy>,
  workspace: Workspace,
): Asking<string[]> {
  const { hosts, from, into, names, user } = conversion;
  const keys = new Set(names.map(nameKey));
  const { entries } = yield* readCatalog([inScope(into, user)], workspace);
  const orphans: string[] = [];
  for (const entry of entries) {
    if (!entry.generated || copies.has(entry.path)) continue;
    if (names.length && !keys.has(nameKey(entry.definition.name))) continue;
    // The original may be there still, in a host that was not looked at.
    if (from.length < hosts.length && !(yield* isCopyFrom(entry, from, workspace))) continue;
    orphans.push(entry.source);
  }
  return orphans;
}

function chosen({ entries, winners }: Catalog, { names, user }: Conversion): Entry[] {
  names.forEach(requireSafeName);
  const originals = new Map([...winners].filter(([, entry]) => !entry.generated));
  if (!names.length) {
    return [...originals].flatMap(([key, entry]) => key === nameKey(entry.definition.name) ? entry : []).filter((
      entry,
    ) => !isHidden(entry) && (entry.trustScope.kind === "user") === user);
  }
  return [...new Set(names.map(nameKey))].map((key) => {
    const entry = originals.get(key);
    if (!entry) {
      throw usageError(
        `no other host has a command "${key}"${user ? " of yours" : ""}${
          didYouMean(key, entries.map(({ definition }) => definition.name))
        }`,
      );
    }
    return entry;
  });
}

export function* planConversion(conversion: Conversion, workspace: Workspace): Asking<ConversionPlan> {
  const { from, into, names, user, lossy } = conversion;
  // A command of the other scope must not hide one that is to be converted. Only a name without --user may be of either.
  const sources = from.filter((host) => host !== into)
    .map((host) => names.length && !user ? host : inScope(host, user));
  const catalog = yield* readCatalog(sources, workspace);
  const leftOut = names.length ? [] : catalog.unreadable.map(({ failure }) => failure.message);
  const copies = new Map<string, Copy>();
  let originals: Map<string, Entry> | undefined;
  for (const entry of chosen(catalog, conversion)) {
    const { definition: { name }, source: original, trustScope } = entry;
    try {
      yield* requireNoPrivateText(entry, workspace);
      const place = yield* placeToWrite(into, trustScope.kind === "user" ? null : trustScope.root, workspace);
      const converted = yield* convertCommand(entry, into, place, workspace);
      const rival = copies.get(converted.path);
      if (rival) leftOut.push(`/${name} (${original}): ${converted.source} is taken by /${rival.name}`);
      else if (converted.losses.length && !lossy) {
        leftOut.push(`/${name} (${original}): ${converted.losses.join("; ")}; --lossy writes it anyway`);
      } else {
        yield* permitWrite(converted.path, place, workspace);
        const state = yield* stateOf(converted);
        if (state === "foreign") {
          originals ??= yield* originalsByFile(conversion, workspace);
          yield* requireNoOriginal(converted, originals);
        }
        copies.set(converted.path, { ...converted, name, original, state });
      }
    } catch (error) {
      leftOut.push(`/${name}: ${asFailure(error).message}`);
    }
  }
  const orphans = yield* findOrphans(conversion, copies, workspace);
  return { copies: [...copies.values()], leftOut, orphans };
}
