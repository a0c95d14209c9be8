import { below } from "../base/paths.ts";
import type { Asking } from "../base/questions.ts";
import type { Host } from "../model/host.ts";
import { type Layout, type Place, placeIn, projectAndHome, type Reader, userFolderAt } from "../model/place.ts";
import { ALL_ARGUMENTS, type Syntax } from "../template/syntax.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { MARKDOWN_WRITER, markdownReader } from "./shared/markdown_command.ts";
import {
  commandPlaces,
  componentsOrDefault,
  type Plugin,
  pluginFinder,
  skillPlaces,
  tryPlugin,
  withoutRepeats,
} from "./shared/plugin.ts";
import { subfolderNames } from "./shared/records.ts";
import { NESTED_SKILLS, PLAIN_SKILL_WRITER, readSkill, SKILL_BEHAVIOUR, skillFoldersIn } from "./shared/skill.ts";

const SYNTAX: Syntax = { placeholders: /\$ARGUMENTS/g, meaning: () => ALL_ARGUMENTS };

const COMMANDS: Layout = { suffix: ".md", nested: true };

const read: Reader = markdownReader({ define: () => ({ syntax: () => SYNTAX }) });

const OWN_MANIFEST = ".cursor-plugin/plugin.json";

/** Cursor calls a plugin's commands and skills by their bare names. */
function* placesInPlugin(plugin: Plugin): Asking<Place[]> {
  const commands = yield* componentsOrDefault(plugin, "commands");
  const skills = yield* componentsOrDefault(plugin, "skills");
  return withoutRepeats([
    ...commandPlaces(plugin, commands, read, COMMANDS),
    ...yield* skillPlaces(plugin, skills, NESTED_SKILLS, readSkill),
  ]);
}

/** The local plugins. Where Cursor records which of its marketplace's plugins are on is unknown, so those are not read. */
function* installedPlaces(workspace: Workspace): Asking<Place[]> {
  const parent = below(workspace.home, ".cursor/plugins/local");
  const places: Place[] = [];
  for (const name of yield* subfolderNames(parent)) {
    const folder = userFolderAt(workspace, below(parent, name));
    const plugin = yield* tryPlugin(folder, [OWN_MANIFEST, "plugin.json"], name, workspace);
    if (plugin?.manifest) places.push(...yield* placesInPlugin(plugin));
  }
  return places;
}

function places(workspace: Workspace): Place[] {
  const folders = projectAndHome(workspace, ".cursor");
  return [
    ...folders.map((folder) => placeIn(folder, "commands", read, COMMANDS)),
    ...folders.map((folder) => placeIn(folder, "skills", readSkill, NESTED_SKILLS)),
  ];
}

function alsoReads(workspace: Workspace): Pick<Place, "path" | "layout">[] {
  const folders = [".agents", ".claude", ".codex"].flatMap((name) => projectAndHome(workspace, name));
  return skillFoldersIn(folders, NESTED_SKILLS);
}

export const cursor: Host = {
  id: "cursor",
  title: "Cursor",
  hiddenFolders: [".cursor"],
  read,
  places,
  installedPlaces,
  pluginAt: pluginFinder([OWN_MANIFEST], placesInPlugin),
  packaging: {
    manifests: [OWN_MANIFEST],
    pathKeys: ["commands", "skills"],
  },
  alsoReads,
  mcpClient: { name: /cursor/i },
  nativeForSkills: SKILL_BEHAVIOUR,
  native: { keys: ["description", "argument-hint"] },
  skillWriter: { ...PLAIN_SKILL_WRITER, keepsUserOnly: true },
  writer: MARKDOWN_WRITER,
};
