// Finds the plugins, extensions and marketplaces at a path: below it, or around it.
import { resolve } from "node:path";
import { collect } from "../base/collect.ts";
import { silently } from "../base/or_warn.ts";
import { ancestors, below, isInside } from "../base/paths.ts";
import { type Asking, inspect, list } from "../base/questions.ts";
import { type CommandFiles, joinFiles, NO_FILES } from "../catalog/read/command_files.ts";
import { type HostPlace, readFileIn } from "../catalog/read/file_entry.ts";
import { readPlace } from "../catalog/read/read_place.ts";
import type { Host, Listing, Packaging } from "../model/host.ts";
import { holds } from "../model/place.ts";
import type { Folder } from "./folder_tree.ts";
import { localListings, type Manifest, type ManifestPath, pluginPaths, readManifest } from "./manifests.ts";
import type { Search } from "./search.ts";

/** What a search finds of plugins. */
interface Plugins {
  /** The places of every plugin at or around the searched path, by host. */
  readonly places: HostPlace[];
  /** The manifests and marketplaces at or below that path. */
  readonly manifests: Manifest[];
  /** What each place defines at or below that path. */
  readonly files: CommandFiles[];
}

/** What the marketplaces say of each plugin, by its folder. Several plugins may share a folder. */
type Listings = Map<string, Listing[]>;

function mayHold({ names }: Folder, relative: string): boolean {
  return names.has(relative.split("/")[0]!);
}

function manifestsIn(folder: Folder, { manifests, furtherManifests }: Packaging): string[] {
  const paths = [...furtherManifests?.(folder.names) ?? [], ...manifests];
  return paths.filter((path) => mayHold(folder, path)).map((path) => below(folder.path, path));
}

/** The folders that are searched, after those above them in the project. */
function* foldersAround({ path, tree, trustScope }: Search): Asking<Folder[]> {
  const above: Folder[] = [];
  for (const folder of ancestors(path).slice(1)) {
    if (!isInside(trustScope.project, folder)) break;
    const entries = yield* list(folder);
    above.unshift({ path: folder, names: new Set(entries.map(({ name }) => name)) });
  }
  return [...above, ...tree.folders.filter((folder) => isInside(path, folder.path))];
}

/** Reads the marketplace in a folder, if there is one, and adds its plugins to `listings`. */
function* readMarketplace(
  folder: Folder,
  packaging: Packaging,
  listings: Listings,
  search: Search,
): Asking<Manifest[]> {
  const relative = packaging.marketplace;
  const file = relative && mayHold(folder, relative) && (yield* readManifest(below(folder.path, relative), search));
  if (!file) return [];
  const paths: ManifestPath[] = [];
  for (const [fields, source] of file.fields ? yield* localListings(file.fields, folder.path) : []) {
    paths.push(source);
    const plugin = resolve(folder.path, source.written);
    if (!isInside(folder.path, plugin) || !(yield* inspect(plugin))) continue;
    for (const path of pluginPaths(fields, packaging, plugin)) paths.push(path);
    listings.set(plugin, [...listings.get(plugin) ?? [], fields.values]);
  }
  return [{ ...file, paths }];
}

/** Finds the places and the manifests of one host's plugins. */
function* findHostPlugins(host: Host, folders: readonly Folder[], search: Search): Asking<Omit<Plugins, "files">> {
  const { packaging } = host;
  const places: HostPlace[] = [];
  if (!packaging) return { places, manifests: [] };
  const listings: Listings = new Map();
  const manifests = yield* collect(folders, (folder) => readMarketplace(folder, packaging, listings, search));
  for (const folder of folders) {
    for (const path of manifestsIn(folder, packaging)) {
      const file = yield* readManifest(path, search);
      if (!file) continue;
      manifests.push({ ...file, paths: file.fields ? pluginPaths(file.fields, packaging, folder.path) : [] });
      // An empty listing has the usual folders read even if the manifest is broken.
      if (!listings.has(folder.path)) listings.set(folder.path, [{}]);
    }
    if (packaging.mayBePlugin?.(folder.names)) listings.set(folder.path, [{}]);
    const pluginFolder = { path: folder.path, trustScope: search.trustScope, distance: 0 };
    for (const listing of listings.get(folder.path) ?? []) {
      // The host's reader would warn of the faults that `manifests` holds already.
      const plugin = host.pluginAt && (yield* silently(host.pluginAt(pluginFolder, search.workspace, listing)));
      for (const place of plugin?.places ?? []) places.push({ host, place });
    }
  }
  return { places, manifests };
}

/** Reads as much of a plugin's place as lies at the searched path. */
function* readSearchedPart({ host, place }: HostPlace, { path, tree, workspace }: Search): Asking<CommandFiles> {
  if (isInside(path, place.path)) return yield* readPlace({ host, place, workspace });
  if (!isInside(place.path, path)) return NO_FILES;
  const held = tree.files.filter((file) => holds(place, file));
  return joinFiles(yield* collect(held, (file) => readFileIn({ host, place, workspace }, file)));
}

export function* findPlugins(search: Search): Asking<Plugins> {
  const folders = yield* foldersAround(search);
  const byHost = yield* collect(search.hosts, (host) => findHostPlugins(host, folders, search));
  const places = byHost.flatMap(({ places }) => places);
  const manifests = byHost.flatMap(({ manifests }) => manifests).filter(({ path }) => isInside(search.path, path));
  for (const { real } of manifests) search.claimed.paths.add(real);
  return { places, manifests, files: yield* collect(places, (place) => readSearchedPart(place, search)) };
}
