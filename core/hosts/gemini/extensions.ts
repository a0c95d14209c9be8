import { basename } from "node:path";
import { below } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import { filesIn } from "../../catalog/read/files_in.ts";
import { unprefixedName } from "../../model/entry.ts";
import type { PluginContents, SkillSwitches } from "../../model/host.ts";
import type { HostFolder, Place } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Plugin, pluginPlace, tryPlugin } from "../shared/plugin.ts";
import { skillReader, SKILLS } from "../shared/skill.ts";
import { geminiFolders, geminiName, readTomlCommand, TOML_COMMANDS } from "./reader.ts";
import { disabledNames, installedExtensions } from "./records.ts";

export const MANIFEST = "gemini-extension.json";
const FILES = { manifest: MANIFEST, installRecord: ".gemini-extension-install.json" };

/** The names that the paths of the files in these places give. No file is read. */
export function* namesIn(places: readonly Pick<Place, "path" | "layout">[]): Asking<Set<string>> {
  const names = new Set<string>();
  for (const { path, layout } of places) {
    const found = yield* inspect(path);
    if (found?.kind !== "folder") continue;
    for (const { name } of yield* filesIn({ path, real: found.real }, layout!)) names.add(name);
  }
  return names;
}

/** The names that more than one of these folders has a command of. */
function* clashingNames(folders: readonly HostFolder[]): Asking<Set<string>> {
  const seen = new Set<string>();
  const clashing = new Set<string>();
  for (const path of new Set(folders.map((folder) => below(folder.path, "commands")))) {
    for (const name of yield* namesIn([{ path, layout: TOML_COMMANDS }])) {
      if (seen.has(name)) clashing.add(name);
      seen.add(name);
    }
  }
  return clashing;
}

/** A command has no prefix unless its name clashes with another's. A skill always has one. */
function placesInExtension(extension: Plugin, clashing: ReadonlySet<string>): Place[] {
  const { name: prefix, folder: { path } } = extension;
  const nameOf = (stem: string) => clashing.has(geminiName(stem)) ? `${prefix}:${geminiName(stem)}` : geminiName(stem);
  const read = skillReader({ prefix, variables: () => new Map([["${extensionPath}", path]]) });
  return [
    pluginPlace(extension, below(path, "commands"), readTomlCommand, { layout: { ...TOML_COMMANDS, nameOf } }),
    pluginPlace(extension, below(path, "skills"), read, { layout: { ...SKILLS, prefix } }),
  ];
}

export function* extensionPlaces(workspace: Workspace): Asking<Place[]> {
  const extensions = yield* installedExtensions(geminiFolders(workspace).at(-1)!, FILES, workspace);
  if (!extensions.length) return [];
  const enabled = extensions.filter(({ off }) => !off).map(({ folder }) => folder);
  const clashing = yield* clashingNames([...geminiFolders(workspace), ...enabled]);
  return extensions.flatMap((extension) => placesInExtension(extension, clashing));
}

export function* extensionAt(folder: HostFolder, workspace: Workspace): Asking<PluginContents | null> {
  const extension = yield* tryPlugin(folder, [MANIFEST], basename(folder.path), workspace);
  return extension?.manifest ? { places: placesInExtension(extension, new Set()) } : null;
}

/** `gemini skills disable` writes the skill's name, without its extension's, under `skills.disabled`. */
export function* geminiSkillSwitches(workspace: Workspace): Asking<SkillSwitches> {
  const reasonOff = yield* disabledNames(geminiFolders(workspace), ["skills"], workspace);
  return (skill) => reasonOff(unprefixedName(skill));
}
