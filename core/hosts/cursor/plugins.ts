// Cursor's local plugins. Where it records which of its marketplace's plugins are on is unknown, so those are not read.
import { basename } from "node:path";
import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import type { PluginContents } from "../../model/host.ts";
import { type HostFolder, type Place, userFolderAt } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import {
  commandPlaces,
  componentsOrDefault,
  type Plugin,
  skillPlaces,
  tryPlugin,
  withoutRepeats,
} from "../shared/plugin.ts";
import { subfolderNames } from "../shared/records.ts";
import { NESTED_SKILLS, readSkill } from "../shared/skill.ts";
import { CURSOR_COMMANDS, readCursorCommand } from "./reader.ts";

const OWN_MANIFEST = ".cursor-plugin/plugin.json";

/** Cursor calls a plugin's commands and skills by their bare names. */
function* placesInPlugin(plugin: Plugin): Asking<Place[]> {
  const commands = yield* componentsOrDefault(plugin, "commands");
  const skills = yield* componentsOrDefault(plugin, "skills");
  return withoutRepeats([
    ...commandPlaces(plugin, commands, readCursorCommand, CURSOR_COMMANDS),
    ...yield* skillPlaces(plugin, skills, NESTED_SKILLS, readSkill),
  ]);
}

export function* cursorPluginPlaces(workspace: Workspace): Asking<Place[]> {
  const parent = below(workspace.home, ".cursor/plugins/local");
  const places: Place[] = [];
  for (const name of yield* subfolderNames(parent)) {
    const folder = userFolderAt(workspace, below(parent, name));
    const plugin = yield* tryPlugin(folder, [OWN_MANIFEST, "plugin.json"], name, workspace);
    if (plugin?.manifest) places.push(...yield* placesInPlugin(plugin));
  }
  return places;
}

export function* cursorPluginAt(folder: HostFolder, workspace: Workspace): Asking<PluginContents | null> {
  const plugin = yield* tryPlugin(folder, [OWN_MANIFEST], basename(folder.path), workspace);
  return plugin?.manifest ? { places: yield* placesInPlugin(plugin) } : null;
}
