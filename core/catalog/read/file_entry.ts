import { basename, dirname, join } from "node:path";
import { usageError } from "../../base/failure.ts";
import { ancestors, isInside, relativePath, withSlashes } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import type { TrustScope } from "../../base/source.ts";
import type { Host } from "../../model/host.ts";
import { hasSuffix, holds, isInForce, type Place } from "../../model/place.ts";
import { findWorkspace, projectScope, trustBoundary, type Workspace } from "../../workspace/workspace.ts";
import { type CommandFiles, NO_FILES } from "./command_files.ts";
import { nameFor } from "./files_in.ts";
import { type PlaceContext, readCandidate } from "./read_candidate.ts";
import { placesOf } from "./read_place.ts";

/** A place in which a file would be found, and that place's host. */
export interface HostPlace {
  readonly host: Host;
  readonly place: Place;
}

/** Whether the file lies in a place's folder and ends as its commands do, however deep it lies. */
function liesIn({ path: folder, layout }: Place, path: string): boolean {
  return layout ? isInside(folder, path) && hasSuffix(layout, path) : path === folder;
}

/** The place that has the file, seen from the current folder or from the file's own. */
function* knownPlace(
  path: string,
  hosts: readonly Host[],
  workspace: Workspace,
  there: Workspace,
): Asking<HostPlace | null> {
  const find = (host: Host, places: readonly Place[]): HostPlace | null => {
    const holders = places.filter((place) => liesIn(place, path));
    const place = holders.find((holder) => holds(holder, path)) ?? holders[0];
    return place ? { host, place } : null;
  };
  for (const host of hosts) {
    const seenFromHere = find(host, placesOf(host, workspace));
    if (seenFromHere && (yield* isInForce(seenFromHere.place))) return seenFromHere;
    const located = find(host, placesOf(host, there)) ?? seenFromHere;
    if (located) return located;
  }
  for (const host of hosts) {
    const installed = host.installedPlaces ? yield* host.installedPlaces(workspace) : [];
    const located = find(host, installed.filter((place) => !place.off && holds(place, path)));
    if (located) return located;
  }
  return null;
}

/** A file from anywhere runs in this project, but trusting this project says nothing of a file from elsewhere. */
function* trustScopeOfLoose(path: string, workspace: Workspace, there: Workspace): Asking<TrustScope> {
  const here = projectScope(workspace, trustBoundary(workspace) ?? workspace.cwd);
  const around = trustBoundary(there) ?? (isInside(here.project, path) ? here.project : dirname(path));
  return { ...here, owner: (yield* inspect(around))?.real ?? around };
}

/** The host whose files end most like this one, else the first. On a tie, a host's default reader wins. */
export function placeByEnding(
  path: string,
  trustScope: TrustScope,
  hosts: readonly Host[],
  workspace: Workspace,
): HostPlace {
  let best = { host: hosts[0]!, read: hosts[0]!.read, suffix: "" };
  for (const host of hosts) {
    for (const { layout, read } of host.places(workspace)) {
      if (!layout || !withSlashes(path).endsWith(layout.suffix)) continue;
      const gain = layout.suffix.length - best.suffix.length;
      const isBetter = gain > 0 || (gain === 0 && read === host.read && best.read !== best.host.read);
      if (isBetter) best = { host, read, suffix: layout.suffix };
    }
  }
  const name = basename(path.slice(0, path.length - best.suffix.length));
  return { host: best.host, place: { path, trustScope, distance: 0, read: best.read, name } };
}

/** The plugin whose manifest lies nearest above the file. `loose` is what the file would be without one. */
function* placeInPlugin(loose: Place, hosts: readonly Host[], workspace: Workspace): Asking<HostPlace | null> {
  const { path, trustScope } = loose;
  for (const folder of ancestors(dirname(path))) {
    for (const host of hosts) {
      const plugin = host.pluginAt && (yield* host.pluginAt({ path: folder, trustScope, distance: 0 }, workspace));
      if (!plugin) continue;
      const place = plugin.places.find((each) => holds(each, path));
      if (place) return { host, place };
      if (plugin.read && path.endsWith(host.writer.suffix)) return { host, place: { ...loose, read: plugin.read } };
    }
    if (yield* inspect(join(folder, ".git"))) break;
  }
  return null;
}

/** What a place calls the command in one of its files. */
function nameIn({ path: folder, layout, name = "" }: Place, path: string): string {
  if (!layout) return name;
  const relative = relativePath(folder, path);
  return nameFor(layout, relative) ?? relative.slice(0, -layout.suffix.length);
}

/** What a file defines as one of a place's files. By default, the file is the place itself. */
export function* readFileIn(context: PlaceContext, path = context.place.path): Asking<CommandFiles> {
  const found = yield* inspect(path);
  return found ? yield* readCandidate({ ...found, path, name: nameIn(context.place, path) }, context) : NO_FILES;
}

/**
 * What a file anywhere defines. The host is the one in whose place the file lies, or whose plugin's manifest lies
 * above the file, or whose files have the same ending, or else the first of `hosts`.
 */
export function* readFileEntries(path: string, hosts: readonly Host[], workspace: Workspace): Asking<CommandFiles> {
  const found = yield* inspect(path);
  if (!found || found.kind === "folder") throw usageError(`there is no file ${path}`);
  const there = yield* findWorkspace({ ...workspace, cwd: dirname(path) });
  let located = yield* knownPlace(path, hosts, workspace, there);
  if (!located) {
    const loose = placeByEnding(path, yield* trustScopeOfLoose(path, workspace, there), hosts, workspace);
    located = (yield* placeInPlugin(loose.place, hosts, workspace)) ?? loose;
  }
  return yield* readFileIn({ ...located, workspace }, path);
}
