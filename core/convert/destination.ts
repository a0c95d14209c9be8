// Where a new command file goes, and whether slash may write there.
import { basename, dirname, join } from "node:path";
import { Failure } from "../base/failure.ts";
import { ancestors } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { placesOf } from "../catalog/read/read_place.ts";
import { nameKey } from "../model/command.ts";
import type { Host } from "../model/host.ts";
import { isInForce, type Layout, type Place } from "../model/place.ts";
import { isPrivate } from "../workspace/private_paths.ts";
import { requireTrust } from "../workspace/trust.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { requireSafeName } from "./names.ts";

/** Whether a host gets a copy as a skill. A skill stays one where possible, and some hosts read nothing else. */
export function getsSkill({ skillWriter }: Host, isSkill: boolean): boolean {
  return skillWriter !== undefined && (isSkill || Boolean(skillWriter.takesCommands));
}

/** The host with the spelling and behaviour of its skills in place of those of its commands. */
export function forSkills(host: Host): Host {
  return { ...host, writer: host.skillWriter ?? host.writer, native: host.nativeForSkills ?? host.native };
}

/** The environment is left out, because a folder that a variable names is not the project's own. */
function projectPlaces(host: Host, root: string, workspace: Workspace): Place[] {
  const places = host.places({ ...workspace, folders: [root], env: () => undefined });
  return places.filter(({ trustScope }) => trustScope.kind !== "user");
}

/** Where a host's new commands go: in the project at `root`, or in the user's own folder if `root` is null. */
export function* placeToWrite(host: Host, root: string | null, workspace: Workspace): Asking<Place> {
  const { folder, suffix } = host.writer;
  const places = root ? projectPlaces(host, root, workspace) : placesOf(host, { ...workspace, folders: [] });
  const candidates = places.filter(({ path, layout }) => basename(path).endsWith(folder) && layout?.suffix === suffix);
  const inForce: Place[] = [];
  for (const place of candidates.toReversed()) {
    if (place.isSuperseded || !(yield* isInForce(place))) continue;
    // The name of a host's folder may be in use for a file of its rules.
    if ((yield* inspect(dirname(place.path)))?.kind !== "file") return place;
    inForce.push(place);
  }
  // Writing there fails, with a message that names the file in the way.
  if (inForce[0]) return inForce[0];
  throw new Failure(`${host.title} has no folder for commands here`);
}

/** Whether the file `b` in the subfolder `a` is called `a/b` or `a:b`, and not just `b`. */
function keepsFoldersInNames({ nested, nameOf }: Layout): boolean {
  return Boolean(nested) && nameKey(nameOf?.("a/b") ?? "a/b") === "a/b";
}

/** The path of the file for a name, and the name that the host gives to a command at that path. */
export function fileFor(name: string, place: Place): { path: string; name: string } {
  requireSafeName(name);
  const layout = place.layout!;
  const stem = name.replace(/[:/]/g, keepsFoldersInNames(layout) ? "/" : "-");
  return { path: join(place.path, stem + layout.suffix), name: layout.nameOf?.(stem) ?? stem };
}

/** Asks for trust if a link in the project would lead a write to a hidden folder, or out of the project. */
export function* permitWrite(
  path: string,
  { trustScope }: Pick<Place, "trustScope">,
  workspace: Workspace,
): Asking<void> {
  if (trustScope.kind !== "project") return;
  for (const folder of ancestors(dirname(path))) {
    const info = yield* inspect(folder);
    // Missing folders will be made, so the nearest one that exists decides where the file ends up.
    if (!info) continue;
    if (isPrivate(workspace, trustScope, info.real)) {
      yield* requireTrust(workspace, trustScope.owner, [`write in ${info.real}`]);
    }
    return;
  }
}
