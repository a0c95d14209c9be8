// Finds the plugins, extensions and marketplaces at a path: below it, or around it.
import { silently } from "../base/or_warn.ts";
import { ancestors, below, isInside } from "../base/paths.ts";
import { type Asking, inspect, list } from "../base/questions.ts";
import type { HostPlace } from "../catalog/file_entry.ts";
import type { Finding } from "../model/finding.ts";
import type { Host, Listing, Packaging } from "../model/host.ts";
import type { Folder } from "./folder_tree.ts";
import { checkPluginPaths, checkSource, localListings, readManifest } from "../check/manifests.ts";
import type { Search } from "./search.ts";

type NamedFolder = Pick<Folder, "path" | "names">;

/** Whether one of two paths lies in the other. */
export function overlap(a: string, b: string): boolean {
  return isInside(a, b) || isInside(b, a);
}

function mayHold({ names }: NamedFolder, relative: string): boolean {
  return names.has(relative.split("/")[0]!);
}

function manifestsIn(folder: NamedFolder, { manifests, commonManifest }: Packaging): string[] {
  const hasCommon = commonManifest?.beside.some((name) => folder.names.has(name));
  const paths = commonManifest && hasCommon ? [commonManifest.path, ...manifests] : manifests;
  return paths.filter((path) => mayHold(folder, path)).map((path) => below(folder.path, path));
}

/** The folders that are searched, after those above them in the project. */
function* foldersAround({ path, tree, trustScope }: Search): Asking<NamedFolder[]> {
  const above: NamedFolder[] = [];
  for (const folder of ancestors(path).slice(1)) {
    if (!isInside(trustScope.project, folder)) break;
    const entries = yield* list(folder);
    above.unshift({ path: folder, names: new Set(entries.map(({ name }) => name)) });
  }
  return [...above, ...tree.folders.filter((folder) => isInside(path, folder.path))];
}

/** Finds the plugins of one host. */
class PluginFinder {
  readonly places: HostPlace[] = [];
  readonly findings: Finding[][] = [];
  /** What the marketplaces say of each folder. Several plugins may share one. */
  readonly #listings = new Map<string, Listing[]>();

  constructor(private readonly host: Host, private readonly packaging: Packaging, private readonly search: Search) {}

  /** Keeps the findings of a manifest, unless it lies outside what was asked for. */
  #keep(path: string, real: string, findings: readonly Finding[]): void {
    if (!isInside(this.search.path, path)) return;
    this.search.report.addFile(real);
    this.findings.push([...findings]);
  }

  *readMarketplace(folder: NamedFolder): Asking<void> {
    const relative = this.packaging.marketplace;
    if (!relative || !mayHold(folder, relative)) return;
    const path = below(folder.path, relative);
    const marketplace = yield* readManifest(path, this.search);
    if (!marketplace) return;
    this.#keep(path, marketplace.real, marketplace.findings);
    for (const listing of marketplace.fields ? yield* localListings(marketplace.fields, folder.path) : []) {
      const faults = yield* checkSource(listing, folder.path);
      this.#keep(path, marketplace.real, faults);
      if (faults.length || !(yield* inspect(listing.folder))) continue;
      this.#keep(path, marketplace.real, yield* checkPluginPaths(listing.fields, this.packaging, listing.folder));
      const others = this.#listings.get(listing.folder) ?? [];
      this.#listings.set(listing.folder, [...others, listing.fields.values]);
    }
  }

  /** Checks the host's manifests in a folder, and says whether it has any. */
  *#checkManifests(folder: NamedFolder): Asking<boolean> {
    let hasManifest = false;
    for (const path of manifestsIn(folder, this.packaging)) {
      const manifest = yield* readManifest(path, this.search);
      if (!manifest) continue;
      hasManifest = true;
      const { fields, real, findings } = manifest;
      this.#keep(path, real, findings);
      if (fields) this.#keep(path, real, yield* checkPluginPaths(fields, this.packaging, folder.path));
    }
    return hasManifest;
  }

  *readPlugin(folder: NamedFolder): Asking<void> {
    const { host, search: { trustScope, workspace } } = this;
    const hasManifest = yield* this.#checkManifests(folder);
    // An empty listing has the usual folders read even if the manifest is broken.
    const listings = this.#listings.get(folder.path) ?? (hasManifest ? [{}] : []);
    for (const listing of listings) {
      const reading = host.pluginAt?.({ path: folder.path, trustScope, distance: 0 }, workspace, listing);
      // The reader would warn again of the faults that are findings now.
      const plugin = reading && (yield* silently(reading));
      for (const place of plugin?.places ?? []) this.places.push({ host, place });
    }
  }
}

/** The places of every plugin at the searched path, by host, and what is wrong with their manifests. */
export function* findPlugins(search: Search): Asking<{ places: HostPlace[]; findings: Finding[] }> {
  const folders = yield* foldersAround(search);
  const finders = search.hosts.flatMap((host) => host.packaging ? new PluginFinder(host, host.packaging, search) : []);
  for (const finder of finders) {
    for (const folder of folders) yield* finder.readMarketplace(folder);
    for (const folder of folders) yield* finder.readPlugin(folder);
  }
  return {
    places: finders.flatMap(({ places }) => places),
    findings: finders.flatMap(({ findings }) => findings.flat()),
  };
}
