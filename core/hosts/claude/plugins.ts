import { basename } from "node:path";
import { silently } from "../../base/or_warn.ts";
import { below } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted } from "../../base/questions.ts";
import type { Listing, PluginContents } from "../../model/host.ts";
import type { Origin } from "../../model/origin.ts";
import type { HostFolder, Place } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { CLAUDE_MANIFEST, tryPlugin } from "../shared/plugin.ts";
import { textsIn } from "../shared/records.ts";
import { dataFolderOf, installedPlugins } from "./installed.ts";
import { placesInPlugin, readerOf } from "./plugin_contents.ts";

export function* claudePluginPlaces(workspace: Workspace, wanted?: string): Asking<Place[]> {
  const places: Place[] = [];
  for (const plugin of yield* installedPlugins(workspace, wanted)) {
    places.push(...yield* plugin.off ? silently(placesInPlugin(plugin)) : placesInPlugin(plugin));
  }
  return places;
}

/** A plugin that is run from its folder, as Claude Code's `--plugin-dir` does. */
export function* claudePluginAt(
  folder: HostFolder,
  workspace: Workspace,
  listing?: Listing,
): Asking<PluginContents | null> {
  const [name = basename(folder.path)] = textsIn(listing?.name);
  const found = (yield* tryPlugin(folder, [CLAUDE_MANIFEST], name, workspace)) ?? { name, folder, manifest: null };
  if (!found.manifest && !listing) return null;
  const entry = { ...listing, relativeSource: listing?.source };
  const plugin = { ...found, entry, dataFolder: dataFolderOf(`${found.name}@inline`, workspace), options: {} };
  return { places: yield* placesInPlugin(plugin), read: readerOf(plugin) };
}

/** The `bin` of every plugin that is on, and of the command's own. An untrusted project's plugin adds no programs. */
export function* pluginProgramFolders(origin: Origin, workspace: Workspace): Asking<string[]> {
  const roots = new Set<string>();
  for (const { folder: { path, trustScope }, off } of yield* silently(installedPlugins(workspace))) {
    if (!off && (trustScope.kind === "user" || (yield* isTrusted(trustScope.owner)))) roots.add(path);
  }
  if (origin.kind === "plugin") roots.add(origin.root);
  const folders: string[] = [];
  for (const path of Array.from(roots, (root) => below(root, "bin"))) {
    if (yield* inspect(path)) folders.push(path);
  }
  return folders;
}
