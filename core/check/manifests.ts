// Reads and checks the manifests of plugins, and the marketplaces that list them.
import { basename, posix, resolve } from "node:path";
import { asFailure } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import { isInside } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { child, type Fields, type KeyPath, locate } from "../formats/fields.ts";
import { jsonc } from "../formats/libraries.ts";
import type { Finding } from "../model/finding.ts";
import type { Packaging } from "../model/host.ts";
import { readReferencedFile, readSource } from "../workspace/read_source.ts";
import { reportFailure } from "./check.ts";
import { RULES } from "./rules/mod.ts";
import { runEach } from "./run_rules.ts";
import type { Search } from "../collection/search.ts";

/** A manifest or marketplace that has been read. It has no fields if none could be. */
export interface Manifest {
  readonly real: string;
  readonly fields: Fields | null;
  readonly findings: readonly Finding[];
}

/** A plugin that a marketplace has in its own folder. */
export interface LocalListing {
  readonly fields: Fields;
  /** The plugin's path from the marketplace's folder. */
  readonly source: string;
  readonly folder: string;
}

/** Reads a manifest or a marketplace. Returns null if there is no such file. */
export function* readManifest(path: string, { workspace, trustScope }: Search): Asking<Manifest | null> {
  const found = yield* inspect(path);
  if (!found || found.kind === "folder") return null;
  const { real } = found;
  // A manifest lies in a hidden folder, so it needs trust only if a link makes it some other file.
  const isOwn = real === path || (isInside(trustScope.project, real) && basename(real) === basename(path));
  try {
    const file = isOwn
      ? yield* readSource(workspace, trustScope, path, found)
      : yield* readReferencedFile(workspace, trustScope, path);
    if (!file) return null;
    const { fields, failure } = (yield* jsonc()).readJsonc(file, { isStrict: true });
    return { real, fields, findings: failure ? yield* reportFailure(failure, file.source) : [] };
  } catch (error) {
    return { real, fields: null, findings: yield* reportFailure(asFailure(error), path) };
  }
}

/** The paths under a key: one path, a list of them, or a map of items that each have a `source`. */
function pathsUnder({ values }: Fields, key: string): [KeyPath, unknown][] {
  const value = values[key];
  if (Array.isArray(value)) return value.map((item, index) => [[key, index], item]);
  if (!isRecord(value)) return [[[key], value]];
  return Object.entries(value).map(([name, item]) => [[key, name, "source"], isRecord(item) ? item.source : null]);
}

/** Checks the paths that a manifest or a listing gives into the plugin in `folder`. */
export function* checkPluginPaths(
  fields: Fields,
  { pathKeys, optionalFolders = [] }: Packaging,
  folder: string,
): Asking<Finding[]> {
  const findings: Finding[][] = [];
  for (const [keyPath, written] of pathKeys.flatMap((key) => pathsUnder(fields, key))) {
    if (typeof written !== "string") continue;
    if (optionalFolders.some((name) => resolve(folder, name) === resolve(folder, written))) continue;
    const context = { written, at: locate(fields, ...keyPath), folder, owner: "plugin" } as const;
    findings.push(yield* runEach(RULES, (rule) => rule.checkManifestPath?.(context)));
  }
  return findings.flat();
}

/** Checks that a listing leads to a plugin in the marketplace's `folder`. */
export function checkSource({ fields, source }: LocalListing, folder: string): Asking<Finding[]> {
  const context = { written: source, at: locate(fields, "source"), folder, owner: "marketplace" } as const;
  return runEach(RULES, (rule) => rule.checkManifestPath?.(context));
}

/** The listings of the marketplace in `folder`, without those of plugins that are fetched from elsewhere. */
export function* localListings(marketplace: Fields, folder: string): Asking<LocalListing[]> {
  const { plugins } = marketplace.values;
  const pluginRoot = child(marketplace, "metadata")?.values.pluginRoot;
  const listings: LocalListing[] = [];
  for (const index of Array.isArray(plugins) ? plugins.keys() : []) {
    const fields = child(marketplace, "plugins", index);
    const written = fields?.values.source;
    if (!fields || typeof written !== "string") continue;
    const isBelowRoot = typeof pluginRoot === "string" && (yield* inspect(resolve(folder, pluginRoot, written)));
    const source = isBelowRoot ? posix.join(pluginRoot, written) : written;
    listings.push({ fields, source, folder: resolve(folder, source) });
  }
  return listings;
}
