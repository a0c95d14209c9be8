// Reads the manifests of plugins, and the marketplaces that list them.
import { basename, posix, resolve } from "node:path";
import { asFailure, type Failure } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import { isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import type { Location } from "../base/source.ts";
import { child, type Fields, type KeyPath, locate } from "../formats/fields.ts";
import { jsonc } from "../formats/libraries.ts";
import type { Packaging } from "../model/host.ts";
import { readReferencedFile, readSource } from "../workspace/read_source.ts";
import type { Search } from "./search.ts";
import { isOnOtherShare } from "../workspace/network_paths.ts";

/** A path that a plugin's manifest or a marketplace gives. */
export interface ManifestPath {
  readonly written: string;
  readonly at: Location;
  /** The folder that the path starts from and must stay in, and what that is the folder of. */
  readonly folder: string;
  readonly owner: "plugin" | "marketplace";
}

/** A plugin's manifest or a marketplace. */
export interface Manifest {
  readonly path: string;
  readonly real: string;
  readonly fields: Fields | null;
  /** What kept the file from being read whole. */
  readonly failure?: Failure | null;
  readonly paths: readonly ManifestPath[];
}

/** Reads a manifest or a marketplace. Returns null if there is no such file. */
export function* readManifest(path: string, search: Search): Asking<Omit<Manifest, "paths"> | null> {
  const { workspace, trustScope } = search;
  const found = yield* inspect(path);
  if (!found || found.kind === "folder") return null;
  const { real } = found;
  // A manifest lies in a hidden folder, so it needs trust only if a link makes it some other file.
  const isOwn = real === path || (isInside(trustScope.project, real) && basename(real) === basename(path));
  try {
    const file = yield* (isOwn ? readSource : readReferencedFile)(workspace, trustScope, path, found);
    return file && { path, real, ...(yield* jsonc()).readJsonc(file, { isStrict: true }) };
  } catch (error) {
    return { path, real, fields: null, failure: asFailure(error) };
  }
}

/** The paths under a key: one path, a list of them, or a map of items that each have a `source`. */
function pathsUnder({ values }: Fields, key: string): [KeyPath, unknown][] {
  const value = values[key];
  if (Array.isArray(value)) return value.map((item, index) => [[key, index], item]);
  if (!isRecord(value)) return [[[key], value]];
  return Object.entries(value).map(([name, item]) => [[key, name, "source"], isRecord(item) ? item.source : null]);
}

/** The paths that a manifest or a listing gives into the plugin in `folder`, less those that need not exist. */
export function pluginPaths(fields: Fields, packaging: Packaging, folder: string): ManifestPath[] {
  return packaging.pathKeys.flatMap((key) => pathsUnder(fields, key)).flatMap(([keyPath, written]) => {
    if (typeof written !== "string") return [];
    if (packaging.mayBeMissing?.(relativePath(folder, resolve(folder, written)))) return [];
    return { written, at: locate(fields, ...keyPath), folder, owner: "plugin" };
  });
}

/** The listings of the marketplace in `folder`, without those of plugins that are fetched from elsewhere. */
export function* localListings(marketplace: Fields, folder: string): Asking<[Fields, ManifestPath][]> {
  const { plugins } = marketplace.values;
  const pluginRoot = child(marketplace, "metadata")?.values.pluginRoot;
  const listings: [Fields, ManifestPath][] = [];
  for (const index of Array.isArray(plugins) ? plugins.keys() : []) {
    const fields = child(marketplace, "plugins", index);
    const source = fields?.values.source;
    if (!fields || typeof source !== "string") continue;
    const belowRoot = typeof pluginRoot === "string" && resolve(folder, pluginRoot, source);
    const isBelowRoot = belowRoot && !isOnOtherShare(folder, belowRoot) && (yield* inspect(belowRoot));
    const written = isBelowRoot ? posix.join(pluginRoot, source) : source;
    listings.push([fields, { written, at: locate(fields, "source"), folder, owner: "marketplace" }]);
  }
  return listings;
}
