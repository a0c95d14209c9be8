// Which plugins Claude Code has installed here, and where each lies.
import { dirname, join, resolve } from "node:path";
import { collect, memoized } from "../../base/collect.ts";
import { isRecord } from "../../base/is_record.ts";
import { silently } from "../../base/or_warn.ts";
import { below, isInside } from "../../base/paths.ts";
import { type Asking, inspect, list, tryList, warn } from "../../base/questions.ts";
import { folderNamedBy, type HostFolder, projectFolders } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { CLAUDE_MANIFEST, installedFolder, type Plugin, tryPlugin, withRealPath } from "../shared/plugin.ts";
import {
  type HostRecord,
  mapAt,
  mapsIn,
  readRecord,
  recordedFolder,
  subfolderNames,
  textsIn,
} from "../shared/records.ts";
import { claudeHome } from "./reader.ts";

const RECORD_VERSION = 2;
const LOST = "Claude Code's plugins are left out";
const NOT_ENABLED = "no settings enable its plugin";

export interface ClaudePlugin extends Plugin {
  /** What the marketplace says of the plugin. */
  readonly entry: Readonly<Record<string, unknown>>;
  readonly dataFolder: string;
  /** The user's values for the manifest's `userConfig`. */
  readonly options: Readonly<Record<string, unknown>>;
}

/** Claude Code's settings: the user's, and the project's from the weakest to the strongest. */
interface ClaudeSettings {
  readonly user: HostRecord | null;
  readonly project: readonly HostRecord[];
}

export function* readSettings(workspace: Workspace): Asking<ClaudeSettings> {
  const read = (path: string) => readRecord(workspace, path, "what it says of plugins is left out");
  const home = claudeHome(workspace).path;
  const folders = projectFolders(workspace, ".claude").filter(({ path }) => path !== home).reverse();
  const paths = ["settings.json", "settings.local.json"].flatMap((name) =>
    folders.map(({ path }) => below(path, name))
  );
  return { user: yield* read(below(home, "settings.json")), project: yield* collect(paths, read) };
}

/** How one file of settings switches a plugin: true, false, or anything else if the file does not. */
function switchIn(record: HostRecord | null, id: string): unknown {
  return mapAt(record?.values, "enabledPlugins")[id];
}

/** Why a plugin is off, if it is. `byDefault` is the answer if no settings name the plugin. */
function reasonOff(id: string, { user, project }: ClaudeSettings, byDefault?: string): string | undefined {
  const last = [user, ...project].findLast((record) => typeof switchIn(record, id) === "boolean");
  if (!last) return byDefault;
  return switchIn(last, id) ? undefined : `its plugin is disabled in ${last.file.source}`;
}

/** A plugin's folder for data, and the options that the user gave to the plugin. A project cannot give any. */
function storedFor(
  id: string,
  { user }: ClaudeSettings,
  workspace: Workspace,
): Pick<ClaudePlugin, "dataFolder" | "options"> {
  const options = mapAt(mapAt(mapAt(user?.values, "pluginConfigs"), id), "options");
  return { dataFolder: dataFolderOf(id, workspace), options };
}

/** One plugin in `installed_plugins.json`. Its id is `ENTRY@MARKETPLACE`. */
interface Installation {
  readonly id: string;
  readonly entryName: string;
  readonly marketplace: string;
  readonly values: Readonly<Record<string, unknown>>;
  readonly record: HostRecord;
}

export function pluginsFolder(workspace: Workspace): HostFolder {
  const home = claudeHome(workspace);
  const folder = folderNamedBy("CLAUDE_CODE_PLUGIN_CACHE_DIR", workspace) ??
    { ...home, path: below(home.path, "plugins") };
  // Settings that are the project's cannot make a plugin the user's own.
  return home.trustScope.kind === "user" ? folder : { ...folder, trustScope: home.trustScope };
}

export function dataFolderOf(id: string, workspace: Workspace): string {
  return join(pluginsFolder(workspace).path, "data", id.replace(/[^\w-]/g, "-"));
}

/** An installation for one project applies only in that project. */
function* appliesHere({ projectPath }: Record<string, unknown>, workspace: Workspace): Asking<boolean> {
  if (typeof projectPath !== "string") return true;
  const real = (yield* inspect(projectPath))?.real;
  return real !== undefined && (real === workspace.cwd || workspace.folders.includes(real));
}

/** For each plugin, the first of its installations that applies here. */
function* readInstallations(workspace: Workspace): Asking<Installation[]> {
  const record = yield* readRecord(workspace, below(pluginsFolder(workspace).path, "installed_plugins.json"), LOST);
  if (!record) return [];
  if (record.values.version !== RECORD_VERSION) {
    yield* warn(`${record.file.source} is not in version ${RECORD_VERSION} of its format; ${LOST}`);
    return [];
  }
  const installations: Installation[] = [];
  for (const [id, written] of Object.entries(mapAt(record.values, "plugins"))) {
    const [, entryName = id, marketplace = ""] = /^(.+)@([^@]*)$/.exec(id) ?? [];
    const isUninstalled = Array.isArray(written) && !written.length;
    if (!mapsIn(written).length && !isUninstalled) {
      yield* warn(
        `${record.file.source}: the entry of ${id} is not a list of installations; its commands are left out`,
      );
    }
    for (const values of mapsIn(written)) {
      if (!(yield* appliesHere(values, workspace))) continue;
      installations.push({ id, entryName, marketplace, values, record });
      break;
    }
  }
  return installations;
}

/** The entries of a marketplace's plugins by name, given the marketplace's folder. */
type ReadListings = (location: string) => Asking<ReadonlyMap<unknown, readonly Record<string, unknown>[]>>;

/** Many plugins come from one marketplace, whose file is long, so each is parsed once. */
function listingsReader(workspace: Workspace): ReadListings {
  return memoized(function* (location: string) {
    const path = below(location, ".claude-plugin/marketplace.json");
    const record = yield* readRecord(workspace, path, "what it says of its plugins is left out");
    return Map.groupBy(mapsIn(record?.values.plugins), ({ name }) => name);
  });
}

/** What the marketplace says of a plugin. The copy that was made when it was installed wins. */
function* marketplaceEntry(
  { entryName, values }: Installation,
  location: string | undefined,
  readListings: ReadListings,
): Asking<Record<string, unknown>> {
  if (isRecord(values.entryDeclarations)) return values.entryDeclarations;
  const listings = location ? yield* readListings(location) : null;
  const entry = listings?.get(entryName)?.[0] ?? {};
  return { ...entry, relativeSource: textsIn(entry.source)[0] };
}

/** A marketplace that is a local folder is read in place, and the copy in the cache is not used. */
function folderInMarketplace(marketplace: Record<string, unknown>, entry: Record<string, unknown>): string | null {
  const [location] = textsIn(marketplace.installLocation);
  const [relative] = textsIn(entry.relativeSource);
  if (mapAt(marketplace, "source").source !== "directory" || !location || !relative) return null;
  const path = resolve(location, relative);
  return isInside(resolve(location), path) ? path : null;
}

/** Which plugins a search is for. The others need not be opened, but may be among the results. */
interface Wanted {
  /** The name under which the plugin is installed. */
  readonly name?: string;
  /** A file or folder that the plugin has. */
  readonly part?: string;
}

function* openInstallation(
  installation: Installation,
  marketplaces: HostRecord | null,
  readListings: ReadListings,
  settings: ClaudeSettings,
  workspace: Workspace,
  { part }: Wanted,
): Asking<ClaudePlugin | null> {
  const { id, entryName, values, record } = installation;
  const marketplace = mapAt(marketplaces?.values, installation.marketplace);
  const entry = yield* marketplaceEntry(installation, textsIn(marketplace.installLocation)[0], readListings);
  const inPlace = folderInMarketplace(marketplace, entry);
  const written = inPlace ?? values.installPath;
  if (part && typeof written === "string" && !(yield* inspect(join(written, part)))) return null;
  const root = yield* recordedFolder(written, id, record, workspace);
  if (!root) return null;
  // Two short listings answer most questions about a plugin's files, more quickly than the system does one by one.
  yield* tryList(root);
  yield* tryList(dirname(below(root, CLAUDE_MANIFEST)));

  const off = reasonOff(id, settings, NOT_ENABLED);
  const cache = yield* withRealPath(pluginsFolder(workspace));
  const isUsers = off ? values.scope === "user" : switchIn(settings.user, id) === true;
  const folder = installedFolder(root, isUsers, cache, workspace);
  const plugin = yield* tryPlugin(folder, [CLAUDE_MANIFEST], entryName, workspace);
  return plugin && { ...plugin, ...storedFor(id, settings, workspace), off, isCopy: !inPlace, entry };
}

/** A folder among the skills that has a manifest is a plugin. It needs no installing, and is on unless it is disabled. */
function* pluginsAmongSkills(settings: ClaudeSettings, workspace: Workspace): Asking<ClaudePlugin[]> {
  const plugins: ClaudePlugin[] = [];
  const home = claudeHome(workspace);
  for (const parent of [home, ...projectFolders(workspace, ".claude").filter(({ path }) => path !== home.path)]) {
    for (const name of yield* subfolderNames(below(parent.path, "skills"))) {
      const folder = { ...parent, path: below(parent.path, `skills/${name}`), distance: Infinity };
      // The folder is listed anyway, as a skill's, and that is far quicker than to look for a file that is missing.
      const entries = yield* list(folder.path);
      if (!entries.some((entry) => entry.name === dirname(CLAUDE_MANIFEST))) continue;
      const plugin = yield* tryPlugin(folder, [CLAUDE_MANIFEST], name, workspace);
      if (!plugin?.manifest) continue;
      const id = `${name}@skills-dir`;
      plugins.push({ ...plugin, ...storedFor(id, settings, workspace), off: reasonOff(id, settings), entry: {} });
    }
  }
  return plugins;
}

/** The plugins that are installed for this folder, on or off. */
export function* installedPlugins(workspace: Workspace, wanted: Wanted = {}): Asking<ClaudePlugin[]> {
  const installations = (yield* readInstallations(workspace)).filter(({ entryName }) =>
    entryName === (wanted.name ?? entryName)
  );
  const settings = yield* readSettings(workspace);
  const path = below(pluginsFolder(workspace).path, "known_marketplaces.json");
  const marketplaces = installations.length
    ? yield* readRecord(workspace, path, "the copies in the cache are used")
    : null;

  const plugins: ClaudePlugin[] = [];
  const renamed: ClaudePlugin[] = [];
  const [forPluginsOn, forPluginsOff] = [listingsReader(workspace), listingsReader(workspace)];
  for (const installation of installations) {
    // A plugin that is off costs nothing, so nothing is said of its faults, or of those of its marketplace.
    const plugin = yield* reasonOff(installation.id, settings, NOT_ENABLED)
      ? silently(openInstallation(installation, marketplaces, forPluginsOff, settings, workspace, wanted))
      : openInstallation(installation, marketplaces, forPluginsOn, settings, workspace, wanted);
    // A search by name looks only at the plugins installed under that name, so they must win in a listing too.
    if (plugin) (plugin.name === installation.entryName ? plugins : renamed).push(plugin);
  }
  return [...plugins, ...renamed, ...wanted.name ? [] : yield* pluginsAmongSkills(settings, workspace)];
}
