// Which plugins Claude Code has installed here, and where each lies.
import { dirname, join, resolve } from "node:path";
import { isRecord } from "../../base/is_record.ts";
import { silently } from "../../base/or_warn.ts";
import { below, isInside } from "../../base/paths.ts";
import { type Asking, inspect, list, warn } from "../../base/questions.ts";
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
const SETTINGS_LOST = "what it says of plugins is left out";

export interface ClaudePlugin extends Plugin {
  /** What the marketplace says of the plugin. */
  readonly entry: Readonly<Record<string, unknown>>;
  readonly dataFolder: string;
  /** The user's values for the manifest's `userConfig`. */
  readonly options: Readonly<Record<string, unknown>>;
}

/** What Claude Code's settings say of one plugin. */
interface PluginSwitch {
  /** Null if no settings name the plugin. */
  readonly isOn: boolean | null;
  /** The file that has the last word. */
  readonly source: string | null;
  /** True if the user's own settings switch the plugin on. */
  readonly isOnByUser: boolean;
}

/** The user's settings and the project's, weakest first. */
class ClaudeSettings {
  private constructor(private readonly user: HostRecord | null, private readonly project: readonly HostRecord[]) {}

  static *read(workspace: Workspace): Asking<ClaudeSettings> {
    const home = claudeHome(workspace).path;
    const user = yield* readRecord(workspace, below(home, "settings.json"), SETTINGS_LOST);
    const folders = projectFolders(workspace, ".claude").filter(({ path }) => path !== home).reverse();
    const project: HostRecord[] = [];
    for (const name of ["settings.json", "settings.local.json"]) {
      for (const { path } of folders) {
        const record = yield* readRecord(workspace, below(path, name), SETTINGS_LOST);
        if (record) project.push(record);
      }
    }
    return new ClaudeSettings(user, project);
  }

  switchOf(id: string): PluginSwitch {
    const says = (record: HostRecord | null) => mapAt(record?.values, "enabledPlugins")[id];
    const last = [this.user, ...this.project].findLast((record) => typeof says(record) === "boolean");
    return {
      isOn: last ? says(last) === true : null,
      source: last?.file.source ?? null,
      isOnByUser: says(this.user) === true,
    };
  }

  /** A plugin's folder for data, and the options that the user gave to the plugin. A project cannot give any. */
  storedFor(id: string, workspace: Workspace): Pick<ClaudePlugin, "dataFolder" | "options"> {
    const options = mapAt(mapAt(mapAt(this.user?.values, "pluginConfigs"), id), "options");
    return { dataFolder: dataFolderOf(id, workspace), options };
  }
}

/** One plugin in `installed_plugins.json`. Its id is `ENTRY@MARKETPLACE`. */
interface Installation {
  readonly id: string;
  readonly entryName: string;
  readonly marketplace: string;
  readonly values: Readonly<Record<string, unknown>>;
  readonly record: HostRecord;
}

function pluginsFolder(workspace: Workspace): HostFolder {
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

/** What the marketplace says of a plugin. The copy that was made when it was installed wins. */
function* marketplaceEntry(
  { entryName, values }: Installation,
  location: string | undefined,
  workspace: Workspace,
): Asking<Record<string, unknown>> {
  if (isRecord(values.entryDeclarations)) return values.entryDeclarations;
  const path = location && below(location, ".claude-plugin/marketplace.json");
  const listing = path ? yield* readRecord(workspace, path, "what it says of its plugins is left out") : null;
  const entry = mapsIn(listing?.values.plugins).find(({ name }) => name === entryName) ?? {};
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

function reasonOff({ isOn, source }: PluginSwitch): string | undefined {
  if (isOn) return undefined;
  return source ? `its plugin is disabled in ${source}` : "no settings enable its plugin";
}

function* openInstallation(
  installation: Installation,
  marketplaces: HostRecord | null,
  settings: ClaudeSettings,
  workspace: Workspace,
): Asking<ClaudePlugin | null> {
  const { id, entryName, values, record } = installation;
  const marketplace = mapAt(marketplaces?.values, installation.marketplace);
  const entry = yield* marketplaceEntry(installation, textsIn(marketplace.installLocation)[0], workspace);
  const inPlace = folderInMarketplace(marketplace, entry);
  const root = yield* recordedFolder(inPlace ?? values.installPath, id, record, workspace);
  if (!root) return null;

  const pluginSwitch = settings.switchOf(id);
  const off = reasonOff(pluginSwitch);
  const cache = yield* withRealPath(pluginsFolder(workspace));
  const isUsers = off ? values.scope === "user" : pluginSwitch.isOnByUser;
  const folder = installedFolder(root, isUsers, cache, workspace);
  const plugin = yield* tryPlugin(folder, [CLAUDE_MANIFEST], entryName, workspace);
  return plugin && { ...plugin, ...settings.storedFor(id, workspace), off, isCopy: !inPlace, entry };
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
      const pluginSwitch = settings.switchOf(id);
      const off = pluginSwitch.isOn === false ? reasonOff(pluginSwitch) : undefined;
      plugins.push({ ...plugin, ...settings.storedFor(id, workspace), off, entry: {} });
    }
  }
  return plugins;
}

/** The plugins that are installed for this folder, on or off. Given a name, only those installed under that name. */
export function* installedPlugins(workspace: Workspace, wanted?: string): Asking<ClaudePlugin[]> {
  const installations = (yield* readInstallations(workspace)).filter(({ entryName }) =>
    entryName === (wanted ?? entryName)
  );
  const settings = yield* ClaudeSettings.read(workspace);
  const path = below(pluginsFolder(workspace).path, "known_marketplaces.json");
  const marketplaces = installations.length
    ? yield* readRecord(workspace, path, "the copies in the cache are used")
    : null;

  const plugins: ClaudePlugin[] = [];
  const renamed: ClaudePlugin[] = [];
  for (const installation of installations) {
    const opening = openInstallation(installation, marketplaces, settings, workspace);
    // A plugin that is off costs nothing, so nothing is said of its faults.
    const plugin = yield* settings.switchOf(installation.id).isOn ? opening : silently(opening);
    // A search by name looks only at the plugins installed under that name, so they must win in a listing too.
    if (plugin) (plugin.name === installation.entryName ? plugins : renamed).push(plugin);
  }
  return [...plugins, ...renamed, ...wanted ? [] : yield* pluginsAmongSkills(settings, workspace)];
}
