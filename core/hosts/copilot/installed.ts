// Copilot CLI lists its plugins in `config.json`, and keeps its switches in `settings.json`.
import { basename } from "node:path";
import { silently } from "../../base/or_warn.ts";
import { below, resolvePath } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import { unprefixedName } from "../../model/entry.ts";
import type { PluginContents, SkillSwitches } from "../../model/host.ts";
import { type HostFolder, hostHome, type Place, placeIn } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { markdownReader } from "../shared/markdown_command.ts";
import {
  CLAUDE_MANIFEST,
  commandPlaces,
  componentsOrDefault,
  installedFolder,
  type Plugin,
  skillPlaces,
  tryPlugin,
  withoutRepeats,
  withRealPath,
} from "../shared/plugin.ts";
import { type HostRecord, mapAt, mapsIn, readRecord, recordedFolder, textsIn } from "../shared/records.ts";
import { NESTED_SKILLS, readSkill, skillReader } from "../shared/skill.ts";
import { skillSyntax } from "../shared/skill_syntax.ts";

/** Where Copilot CLI keeps the user's skills, plugins and settings. */
export function copilotHome(workspace: Workspace): HostFolder {
  return hostHome(workspace, "COPILOT_HOME", ".copilot");
}

const MANIFESTS = ["plugin.json", ".github/plugin/plugin.json", CLAUDE_MANIFEST];

/** A plugin's commands have Claude Code's placeholders, but no shell blocks or references. */
const readPluginCommand = markdownReader({
  keys: ["arguments"],
  dropsJunk: true,
  define: ({ fields }) => ({ syntax: () => skillSyntax(fields, {}) }),
});

function readSettings(workspace: Workspace): Asking<HostRecord | null> {
  const path = below(copilotHome(workspace).path, "settings.json");
  return readRecord(workspace, path, "what it says of plugins and skills is left out");
}

function* placesInPlugin(plugin: Plugin): Asking<Place[]> {
  const prefix = plugin.name;
  const skills = yield* componentsOrDefault(plugin, "skills");
  const commands = yield* componentsOrDefault(plugin, "commands");
  return withoutRepeats([
    ...yield* skillPlaces(plugin, skills, { ...NESTED_SKILLS, prefix }, skillReader({ prefix })),
    ...commandPlaces(plugin, commands, readPluginCommand, { suffix: ".md", prefix }),
  ]);
}

function* pluginPlaces(settings: HostRecord | null, workspace: Workspace): Asking<Place[]> {
  const home = copilotHome(workspace);
  const config = yield* readRecord(workspace, below(home.path, "config.json"), "Copilot's plugins are left out");
  if (!config) return [];
  const realHome = yield* withRealPath(home);
  const places: Place[] = [];
  for (const installed of mapsIn(config.values.installedPlugins)) {
    const name = String(installed.name);
    const isOffInSettings = mapAt(settings?.values, "enabledPlugins")[`${name}@${installed.marketplace}`] === false;
    const offIn = isOffInSettings ? settings : installed.enabled === false && config;
    const off = offIn ? `its plugin is disabled in ${offIn.file.source}` : undefined;
    const root = yield* recordedFolder(installed.cache_path, name, config, workspace);
    if (!root) continue;
    const plugin = yield* tryPlugin(installedFolder(root, true, realHome, workspace), MANIFESTS, name, workspace);
    if (plugin) places.push(...yield* placesInPlugin({ ...plugin, off, isCopy: true }));
  }
  return places;
}

/** The further folders of skills that the settings name, and then the plugins. */
export function* installedPlaces(workspace: Workspace): Asking<Place[]> {
  const home = copilotHome(workspace);
  if (!(yield* inspect(home.path))) return [];
  const settings = yield* readSettings(workspace);
  const folders = textsIn(settings?.values.skillDirectories).map((written) =>
    installedFolder(resolvePath(home.path, written, workspace.home), true, home, workspace)
  );
  return [
    ...folders.map((folder) => placeIn(folder, "", readSkill, NESTED_SKILLS)),
    ...yield* pluginPlaces(settings, workspace),
  ];
}

export function* pluginAt(folder: HostFolder, workspace: Workspace): Asking<PluginContents | null> {
  // Other programs have a `plugin.json` too, so a fault in one is not worth a warning.
  const plugin = yield* silently(tryPlugin(folder, MANIFESTS, basename(folder.path), workspace));
  return plugin?.manifest ? { places: yield* placesInPlugin(plugin) } : null;
}

export function* skillSwitches(workspace: Workspace): Asking<SkillSwitches> {
  const settings = yield* readSettings(workspace);
  const disabled = new Set(textsIn(settings?.values.disabledSkills));
  return (skill) => {
    const isOff = disabled.has(skill.definition.name) || disabled.has(unprefixedName(skill));
    return isOff ? `it is disabled in ${settings!.file.source}` : null;
  };
}
