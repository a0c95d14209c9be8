import { dirname } from "node:path";
import { type Asking, inspect, permit, read } from "../ask.ts";
import { type Catalog, isHidden, readCatalog } from "../catalog/catalog.ts";
import type { Entry } from "../catalog/entry.ts";
import { nameKey } from "../command.ts";
import { asFailure, wrongCall } from "../failure.ts";
import { isPrivate } from "../guard.ts";
import type { Host, Place } from "../host.ts";
import { didYouMean } from "../nearest.ts";
import { ancestors } from "../paths.ts";
import type { World } from "../world.ts";
import { placeToWrite, requireSafeName } from "./command_file.ts";
import { convertCommand, type Converted } from "./convert_command.ts";

export interface Conversion {
  readonly from: readonly Host[];
  readonly into: Host;
  readonly names: readonly string[];
  /** Whether to take the user's commands, not the project's. */
  readonly user: boolean;
  readonly lossy: boolean;
}

/** What is at the path of a copy now. */
export type State = "absent" | "same" | "drifted";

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
export function* permitWrite(path: string, { ground }: Place): Asking<void> {
  for (const folder of ground.scope === "project" ? ancestors(dirname(path)) : []) {
    const found = yield* inspect(folder);
    if (!found) continue;
    return isPrivate(ground, found.real) ? yield* permit(ground.owner, [`write in ${found.real}`]) : undefined;
  }
}

function* stateOf({ path, text }: Converted): Asking<State> {
  const found = yield* inspect(path);
  if (found?.kind !== "file") return found ? "drifted" : "absent";
  const reading = yield* read(path);
  const current = "text" in reading ? reading.text.replaceAll("\r\n", "\n") : "";
  return current === text ? "same" : "drifted";
}

function chosen({ entries, winners }: Catalog, { names, user }: Conversion): Entry[] {
  names.forEach(requireSafeName);
  const originals = new Map([...winners].filter(([, entry]) => !entry.generated));
  if (!names.length) {
    return [...originals].flatMap(([key, entry]) => key === nameKey(entry.definition.name) ? entry : []).filter((
      entry,
    ) => !isHidden(entry) && (entry.ground.scope === "user") === user);
  }
  return [...new Set(names.map(nameKey))].map((key) => {
    const entry = originals.get(key);
    if (!entry) {
      throw wrongCall(
        `no other host has a command "${key}"${didYouMean(key, entries.map(({ definition }) => definition.name))}`,
      );
    }
    return entry;
  });
}

export function* planConversion(conversion: Conversion, world: World): Asking<ConversionPlan> {
  const { from, into, names, user, lossy } = conversion;
  const scope = user ? "user" : "project";
  // A command of the other scope must not hide one that is to be converted.
  const inScope = (host: Host): Host => ({
    ...host,
    places: (world) => host.places(world).filter(({ ground }) => ground.scope === scope),
  });
  const sources = from.filter((host) => host !== into).map((host) => names.length ? host : inScope(host));
  const catalog = yield* readCatalog(sources, world);
  const leftOut = names.length ? [] : catalog.unreadable.map(({ failure }) => failure.message);
  const copies = new Map<string, Copy>();
  for (const entry of chosen(catalog, conversion)) {
    const { definition: { name }, source: original, ground } = entry;
    try {
      const place = yield* placeToWrite(into, user || ground.scope === "user" ? null : ground.root, world);
      const converted = yield* convertCommand(entry, into, place, world);
      const rival = copies.get(converted.path);
      if (rival) leftOut.push(`/${name} (${original}): ${converted.source} is taken by /${rival.name}`);
      else if (converted.losses.length && !lossy) {
        leftOut.push(`/${name} (${original}): ${converted.losses.join("; ")}; --lossy writes it anyway`);
      } else {
        yield* permitWrite(converted.path, place);
        copies.set(converted.path, { ...converted, name, original, state: yield* stateOf(converted) });
      }
    } catch (error) {
      leftOut.push(`/${name}: ${asFailure(error).message}`);
    }
  }
  const keys = new Set(names.map(nameKey));
  const isOrphan = ({ generated, path, definition }: Entry) =>
    generated && !copies.has(path) && (names.length ? keys.has(nameKey(definition.name)) : from.length > 1);
  const orphans = (yield* readCatalog([inScope(into)], world)).entries.filter(isOrphan).map(({ source }) => source);
  return { copies: [...copies.values()], leftOut, orphans };
}
