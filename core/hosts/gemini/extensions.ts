import { basename } from "node:path";
import { collect } from "../../base/collect.ts";
import { orWarn } from "../../base/or_warn.ts";
import { below } from "../../base/paths.ts";
import { type Asking, inspect, warn } from "../../base/questions.ts";
import { trimTrailing } from "../../base/text.ts";
import { filesIn } from "../../catalog/files_in.ts";
import { unprefixedName } from "../../model/entry.ts";
import type { PluginContents, SkillSwitches } from "../../model/host.ts";
import type { HostFolder, Place } from "../../model/place.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";
import { installedFolder, openPlugin, type Plugin, pluginPlace, tryPlugin } from "../shared/plugin.ts";
import {
  type HostRecord,
  mapAt,
  readRecord,
  readRecordOrFail,
  recordedFolder,
  subfolderNames,
  textsIn,
} from "../shared/records.ts";
import { skillReader, SKILLS } from "../shared/skill.ts";
import { geminiFolders, geminiName, readTomlCommand, TOML_COMMANDS } from "./reader.ts";

const MANIFEST = "gemini-extension.json";
const LOST = "the extension is left out";

/** Whether a rule of `extension-enablement.json` covers a folder. A final `*` takes in the subfolders. */
function covers(rule: string, folder: string): boolean {
  const withSlash = (path: string) => `${trimTrailing(path.replaceAll("\\", "/"), "/")}/`;
  const path = rule.replace(/^!/, "");
  return path.endsWith("*")
    ? withSlash(folder).startsWith(withSlash(path.slice(0, -1)))
    : withSlash(folder) === withSlash(path);
}

/** An extension is on unless the last rule that covers the current folder starts with `!`. */
function reasonOff(name: string, enablement: HostRecord | null, { cwd }: Workspace): string | undefined {
  const rule = textsIn(mapAt(enablement?.values, name).overrides).findLast((each) => covers(each, cwd));
  return rule?.startsWith("!") ? `its extension is disabled in ${enablement!.file.source}` : undefined;
}

/** Opens the extension in a folder. One that was linked is read where its source lies. */
function* openExtension(path: string, home: HostFolder, workspace: Workspace): Asking<Plugin | null> {
  const install = yield* readRecordOrFail(workspace, below(path, ".gemini-extension-install.json"));
  const isLinked = install?.values.type === "link";
  const root = isLinked ? yield* recordedFolder(install.values.source, basename(path), install, workspace) : path;
  if (!root) return null;
  const folder = installedFolder(root, true, home, workspace);
  const extension = yield* openPlugin(folder, [MANIFEST], basename(path), workspace);
  if (extension.manifest) return { ...extension, isCopy: install !== null && !isLinked };
  yield* warn(`${showPath(workspace, folder.trustScope, below(root, MANIFEST))} is missing; ${LOST}`);
  return null;
}

function* installedExtensions(workspace: Workspace): Asking<Plugin[]> {
  const home = geminiFolders(workspace).at(-1)!;
  const parent = below(home.path, "extensions");
  const names = yield* subfolderNames(parent);
  if (!names.length) return [];
  const path = below(parent, "extension-enablement.json");
  const enablement = yield* readRecord(workspace, path, "no extension counts as disabled");
  const extensions = yield* collect(names, (name) => orWarn(openExtension(below(parent, name), home, workspace), LOST));
  return extensions.map((extension) => ({ ...extension, off: reasonOff(extension.name, enablement, workspace) }));
}

/** The names that more than one of these folders has a command of. */
function* clashingNames(folders: readonly HostFolder[]): Asking<Set<string>> {
  const seen = new Set<string>();
  const clashing = new Set<string>();
  for (const path of new Set(folders.map((folder) => below(folder.path, "commands")))) {
    const found = yield* inspect(path);
    const files = found ? yield* filesIn({ path, real: found.real }, TOML_COMMANDS) : [];
    for (const name of new Set(files.map((file) => file.name))) (seen.has(name) ? clashing : seen).add(name);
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
  const extensions = yield* installedExtensions(workspace);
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
  const sourceByName = new Map<string, string>();
  for (const { path } of geminiFolders(workspace)) {
    const settings = yield* readRecord(workspace, below(path, "settings.json"), "no skill counts as disabled by it");
    for (const name of textsIn(mapAt(settings?.values, "skills").disabled)) {
      sourceByName.set(name.toLowerCase(), settings!.file.source);
    }
  }
  return (skill) => {
    const source = sourceByName.get(unprefixedName(skill).toLowerCase());
    return source ? `it is disabled in ${source}` : null;
  };
}
