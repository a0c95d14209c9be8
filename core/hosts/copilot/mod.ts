import { basename, dirname, join } from "node:path";
import { silently } from "../../base/or_warn.ts";
import { below, resolvePath } from "../../base/paths.ts";
import { type Asking, inspect, lazy } from "../../base/questions.ts";
import type { SourceFile } from "../../base/source.ts";
import { textField } from "../../formats/fields.ts";
import { type Markdown, readMarkdown } from "../../formats/front_matter.ts";
import { unprefixedName } from "../../model/entry.ts";
import type { Host, PluginContents, SkillSwitches } from "../../model/host.ts";
import {
  type HostFolder,
  hostHome,
  type Layout,
  type Place,
  placeIn,
  projectAndHome,
  projectFolders,
  userFolderAt,
} from "../../model/place.ts";
import { LONGEST_DESCRIPTION } from "../../model/skill_format.ts";
import { ALL_ARGUMENTS, fixedValue, type Syntax } from "../../template/syntax.ts";
import { readHostFile } from "../../workspace/read_source.ts";
import { configHome, type Workspace } from "../../workspace/workspace.ts";
import { describingKeys, markdownReader } from "../shared/markdown_command.ts";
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
import {
  NESTED_SKILLS,
  PLAIN_SKILL_WRITER,
  readSkill,
  SKILL_BEHAVIOUR,
  skillFoldersIn,
  skillReader,
} from "../shared/skill.ts";
import { SKILL_WRITER, skillSyntax } from "../shared/skill_syntax.ts";

const LAYOUT: Layout = { suffix: ".prompt.md", foundBy: "contents" };

function syntaxFor(root: string): Syntax {
  return {
    placeholders:
      /\$ARGUMENTS|\$\{input:([^:|{}\n]{1,200})(?:[:|][^{}\n]{0,1000})?\}|\$\{workspaceFolder(Basename)?\}/g,
    hasNames: true,
    colonNames: true,
    meaning: ([raw, name, wantsBasename]) => {
      if (name) return { slot: { kind: "named", name: name.trim() }, unfilled: raw };
      if (raw === "$ARGUMENTS") return ALL_ARGUMENTS;
      return wantsBasename ? fixedValue(basename(root)) : fixedValue(root, "root");
    },
  };
}

/** The text of a custom agent, which lies beside the folder of prompts. Null if there is no such agent. */
function* readAgentText(agent: string, prompt: SourceFile, workspace: Workspace): Asking<Markdown | null> {
  if (/[\\/]/.test(agent)) return null;
  const path = join(dirname(prompt.path), "..", "agents", `${agent}.agent.md`);
  const file = yield* readHostFile(workspace, prompt.trustScope, path);
  return file && (yield* readMarkdown(file, ["description"], { dropsJunk: true }));
}

const read = markdownReader({
  keys: ["name", "agent", "mode", "model"],
  nameFrom: (fields) => textField(fields, "name"),
  define: ({ fields, body }, _name, workspace) => {
    // VS Code takes a list of models to try; the first is the one meant.
    const models = { ...fields, values: { model: [fields.values.model].flat()[0] } };
    const routing = {
      agent: textField(fields, "agent") ?? textField(fields, "mode"),
      model: textField(models, "model"),
    };
    const { agent } = routing;
    return {
      // A prompt that only names an agent stands for that agent's text. Spec Kit writes such prompts.
      borrowBody: agent && !body.text ? () => readAgentText(agent, fields.file, workspace) : undefined,
      aliases: [basename(fields.file.path, LAYOUT.suffix)],
      syntax: () => syntaxFor(fields.file.trustScope.root),
      finish: (template) => ({ template, ...routing, mayBeEmpty: Boolean(agent) }),
    };
  },
});

/** Where Copilot CLI keeps the user's skills, plugins and settings. */
function copilotHome(workspace: Workspace): HostFolder {
  return hostHome(workspace, "COPILOT_HOME", ".copilot");
}

function applicationSettings(workspace: Workspace): string {
  if (workspace.os === "darwin") return join(workspace.home, "Library", "Application Support");
  const onWindows = workspace.os === "windows" ? workspace.env("APPDATA") : undefined;
  return onWindows || configHome(workspace);
}

/** VS Code's default profile, which holds the user's prompt files. */
function editorProfile(workspace: Workspace): HostFolder {
  return userFolderAt(workspace, join(applicationSettings(workspace), "Code", "User"));
}

function places(workspace: Workspace): Place[] {
  const project = projectFolders(workspace, ".github");
  return [
    ...[...project, editorProfile(workspace)].map((folder) => placeIn(folder, "prompts", read, LAYOUT)),
    ...[...project, copilotHome(workspace)].map((folder) => placeIn(folder, "skills", readSkill, NESTED_SKILLS)),
  ];
}

/** Of Claude Code's files Copilot reads the project's, and not the user's. */
function alsoReads(workspace: Workspace): Pick<Place, "path" | "layout">[] {
  const claude = projectFolders(workspace, ".claude");
  return [
    ...skillFoldersIn([...projectAndHome(workspace, ".agents"), ...claude], NESTED_SKILLS),
    ...claude.map(({ path }) => ({ path: below(path, "commands"), layout: { suffix: ".md" } })),
  ];
}

// Copilot CLI lists its plugins in `config.json`, and keeps its switches in `settings.json`.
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
    const isOnInSettings = mapAt(settings?.values, "enabledPlugins")[`${name}@${installed.marketplace}`] !== false;
    const disabler = isOnInSettings ? installed.enabled === false && config : settings;
    const off = disabler ? `its plugin is disabled in ${disabler.file.source}` : undefined;
    const root = yield* recordedFolder(installed.cache_path, name, config, workspace);
    const plugin = root &&
      (yield* tryPlugin(installedFolder(root, true, realHome, workspace), MANIFESTS, name, workspace));
    if (plugin) places.push(...yield* placesInPlugin({ ...plugin, off, isCopy: true }));
  }
  return places;
}

/** The further folders of skills that the settings name, and then the plugins. */
function* installedPlaces(workspace: Workspace): Asking<Place[]> {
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

function* pluginAt(folder: HostFolder, workspace: Workspace): Asking<PluginContents | null> {
  // Other programs have a `plugin.json` too, so a fault in one is not worth a warning.
  const plugin = yield* silently(tryPlugin(folder, MANIFESTS, basename(folder.path), workspace));
  return plugin?.manifest ? { places: yield* placesInPlugin(plugin) } : null;
}

function* skillSwitches(workspace: Workspace): Asking<SkillSwitches> {
  const settings = yield* readSettings(workspace);
  const disabled = new Set(textsIn(settings?.values.disabledSkills));
  return (skill) => {
    const isOff = disabled.has(skill.definition.name) || disabled.has(unprefixedName(skill));
    return isOff ? `it is disabled in ${settings!.file.source}` : null;
  };
}

export const copilot: Host = {
  id: "copilot",
  title: "Copilot",
  hiddenFolders: [".github"],
  read,
  places,
  installedPlaces,
  pluginAt,
  packaging: {
    manifests: [".github/plugin/plugin.json"],
    commonManifest: { path: "plugin.json", beside: ["commands", "skills"] },
    pathKeys: ["commands", "skills"],
  },
  skillSwitches,
  alsoReads,
  menu: { overridesPluginSkills: true, longestDescription: LONGEST_DESCRIPTION },
  mcpClient: { name: /copilot/i },
  nativeForSkills: { ...SKILL_BEHAVIOUR, required: ["name"] },
  native: { keys: ["name", "description", "argument-hint", "agent", "mode", "model", "tools"] },
  // The agent called "agent" is the default, so to name that one is to name none.
  routingForCopy: (routing) => routing.agent === "agent" ? { ...routing, agent: null } : routing,
  skillList: lazy(async () => (await import("./skill_list.ts")).skillList),
  skillWriter: {
    ...PLAIN_SKILL_WRITER,
    all: SKILL_WRITER.all,
    positions: SKILL_WRITER.positions?.slice(0, 1),
    keepsUserOnly: true,
  },
  writer: {
    folder: "prompts",
    suffix: LAYOUT.suffix,
    keys: (metadata) => ({
      name: metadata.name,
      ...describingKeys(metadata),
      agent: metadata.agent,
      model: metadata.model,
    }),
    all: "$ARGUMENTS",
    named: (name) => `\${input:${name}}`,
    root: "${workspaceFolder}",
    // Copilot has neither providers in its names, nor the aliases of Claude Code.
    models: /^(?!(?:sonnet|opus|haiku|opusplan|default)(?:\[\w+\])?$)[^/]+$/,
  },
};
