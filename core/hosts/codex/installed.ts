// Which plugins Codex has installed, and where their skills lie.
import { join } from "node:path";
import { silently } from "../../base/or_warn.ts";
import { below } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted, warn } from "../../base/questions.ts";
import { compareText } from "../../base/text.ts";
import { type HostFolder, type Place, projectFolders } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import {
  CLAUDE_MANIFEST,
  componentsOrDefault,
  defaultComponent,
  installedFolder,
  type Plugin,
  pluginFinder,
  pluginPlace,
  skillPlaces,
  tryPlugin,
  withoutRepeats,
} from "../shared/plugin.ts";
import { type HostRecord, mapAt, subfolderNames } from "../shared/records.ts";
import { skillReader, SKILLS } from "../shared/skill.ts";
import { CODEX_SKILLS, codexHome, readConfiguration } from "./folders.ts";

export const OWN_MANIFEST = ".codex-plugin/plugin.json";
const MANIFESTS = [OWN_MANIFEST, CLAUDE_MANIFEST];
/** The manifest of the Agent Plugins format, which beats the others. Its `$schema` tells it from other files of that name. */
const PORTABLE_MANIFEST = "plugin.json";
const PORTABLE_SCHEMA = /^https:\/\/agent-plugins\.org\/schemas\//;
/** Where Codex puts the skills that it makes of a plugin's commands. */
const MIGRATED_COMMANDS = ".codex-plugin/migrated-command-skills";

/** Orders versions by their numbers, so that 1.10.0 comes after 1.9.0, and a release after its pre-releases. */
function compareVersions(a: string, b: string): number {
  const sortKey = (version: string) => `${version.replace(/\d+/g, (number) => number.padStart(20, "0"))}~`;
  return compareText(sortKey(a), sortKey(b));
}

/** No file records which version is installed. Codex takes `local`, or else the highest. */
function* installedVersion(folder: string): Asking<string | undefined> {
  const versions = yield* subfolderNames(folder);
  return versions.includes("local") ? "local" : versions.sort(compareVersions).at(-1);
}

function* placesInPlugin(plugin: Plugin): Asking<Place[]> {
  const components = [...yield* componentsOrDefault(plugin, "skills"), defaultComponent(plugin, MIGRATED_COMMANDS)];
  const prefix = plugin.name;
  return withoutRepeats(yield* skillPlaces(plugin, components, { ...CODEX_SKILLS, prefix }, skillReader({ prefix })));
}

function* placesInCopy(
  folder: HostFolder,
  name: string,
  off: string | undefined,
  workspace: Workspace,
): Asking<Place[]> {
  const portable = yield* silently(tryPlugin(folder, [PORTABLE_MANIFEST], name, workspace));
  if (portable && PORTABLE_SCHEMA.test(String(portable.manifest?.values.$schema))) {
    const prefix = portable.name;
    const plugin = { ...portable, off, isCopy: true };
    const layout = { ...SKILLS, prefix };
    return [pluginPlace(plugin, below(folder.path, "skills"), skillReader({ prefix }), { layout })];
  }
  const plugin = yield* tryPlugin(folder, [...MANIFESTS, ".cursor-plugin/plugin.json"], name, workspace);
  return plugin ? yield* placesInPlugin({ ...plugin, off, isCopy: true }) : [];
}

/** The user's configuration, then those of the project's folders if it is trusted, weakest first. */
function* configurationsInForce(user: HostRecord, workspace: Workspace): Asking<HostRecord[]> {
  const records = [user];
  for (const folder of projectFolders(workspace, ".codex").reverse()) {
    if (!(yield* inspect(below(folder.path, "config.toml")))) continue;
    if (!(yield* isTrusted(folder.trustScope.owner))) continue;
    const record = yield* readConfiguration(folder, workspace);
    if (record) records.push(record);
  }
  return records;
}

export function* installedPlaces(workspace: Workspace): Asking<Place[]> {
  const home = codexHome(workspace);
  const cache = below(home.path, "plugins/cache");
  const user = (yield* inspect(cache)) && (yield* readConfiguration(home, workspace));
  if (!user) return [];
  const records = yield* configurationsInForce(user, workspace);
  const places: Place[] = [];
  for (const id of Object.keys(mapAt(user.values, "plugins"))) {
    const switchIn = (record: HostRecord) => mapAt(mapAt(record.values, "plugins"), id).enabled;
    const last = records.findLast((record) => typeof switchIn(record) === "boolean");
    const off = last && !switchIn(last) ? `its plugin is disabled in ${last.file.source}` : undefined;

    const [, name, marketplace] = /^([^./\\][^/\\]*)@([^./\\][^/\\]*)$/.exec(id) ?? [];
    const version = name && marketplace && (yield* installedVersion(join(cache, marketplace, name)));
    if (!version) {
      if (!off) yield* warn(`${user.file.source}: the folder of ${id} is missing; its skills are left out`);
      continue;
    }
    const isOnByUser = switchIn(user) !== false || off !== undefined;
    const folder = installedFolder(join(cache, marketplace, name, version), isOnByUser, home, workspace);
    places.push(...yield* placesInCopy(folder, name, off, workspace));
  }
  return places;
}

export const pluginAt = pluginFinder(MANIFESTS, placesInPlugin);
