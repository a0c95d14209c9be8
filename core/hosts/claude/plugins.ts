// Where the commands, skills and programs of Claude Code's plugins lie, by their manifests and marketplaces.
import { basename, dirname } from "node:path";
import { collect } from "../../base/collect.ts";
import { isRecord } from "../../base/is_record.ts";
import { trimText } from "../../base/located_text.ts";
import { silently } from "../../base/or_warn.ts";
import { below } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted, warn } from "../../base/questions.ts";
import { firstLineOf } from "../../base/text.ts";
import { child, type Fields, lenientTextField, locatedField } from "../../formats/fields.ts";
import { jsonc } from "../../formats/libraries.ts";
import { type Command, defineOrBreak, type Definition } from "../../model/command.ts";
import type { Listing, PluginContents } from "../../model/host.ts";
import type { Origin } from "../../model/origin.ts";
import type { HostFolder, Place, Reader } from "../../model/place.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import { parseTemplate } from "../../template/parse_template.ts";
import { existsAsSpelt } from "../../workspace/saved_names.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hintOf, withHint } from "../shared/markdown_command.ts";
import {
  CLAUDE_MANIFEST,
  commandPlaces,
  componentsAt,
  componentsOrDefault,
  defaultComponent,
  pluginPlace,
  skillPlaces,
  tryPlugin,
  withoutRepeats,
} from "../shared/plugin.ts";
import { mapAt, textsIn } from "../shared/records.ts";
import type { Variables } from "../shared/skill_syntax.ts";
import { type ClaudePlugin, dataFolderOf, installedPlugins } from "./installed.ts";
import { CLAUDE_SKILLS, claudeReader, claudeSyntax, COMMANDS, modelOf, SKILLS_AMONG_COMMANDS } from "./reader.ts";

export const COMPONENT_KEYS = ["commands", "skills", "agents", "hooks"];

function variablesOf({ folder, manifest, dataFolder, options }: ClaudePlugin): Variables {
  const variables = new Map([["${CLAUDE_PLUGIN_ROOT}", folder.path], ["${CLAUDE_PLUGIN_DATA}", dataFolder]]);
  const declarations = mapAt(manifest?.values, "userConfig");
  for (const key of new Set([...Object.keys(declarations), ...Object.keys(options)])) {
    const { sensitive, default: fallback } = mapAt(declarations, key);
    const value = sensitive ? `[sensitive option '${key}' not available in skill content]` : options[key] ?? fallback;
    if (value !== undefined && value !== null) variables.set(`\${user_config.${key}}`, String(value));
  }
  return variables;
}

function readerOf(plugin: ClaudePlugin, namedByKey = false): Reader {
  return claudeReader({ name: plugin.name, variables: variablesOf(plugin), namedByKey });
}

/** A command whose text stands in the manifest itself. */
function defineInline(fields: Fields, name: string, plugin: ClaudePlugin): Definition {
  return defineOrBreak(name, () => {
    const text = trimText(locatedField(fields, "content"));
    const hint = hintOf(fields.values.argumentHint);
    // deno-lint-ignore require-yield
    function* open(): Asking<Command> {
      const template = parseTemplate(text, withHint(claudeSyntax(fields, false, variablesOf(plugin)), hint));
      return { template, model: modelOf(fields) };
    }
    const description = lenientTextField(fields, "description") ?? (firstLineOf(text.text) || null);
    return { name, description, text: text.text, hint, open };
  });
}

function inlineReader(plugin: ClaudePlugin): Reader {
  return function* (file) {
    const commands = child((yield* jsonc()).readJsonc(file).fields, "commands");
    const definitions = Object.keys(commands?.values ?? {}).flatMap((key) => {
      const item = child(commands!, key);
      return item?.values.content === undefined ? [] : defineInline(item, `${plugin.name}:${key}`, plugin);
    });
    return { definitions };
  };
}

/** A reader of the file that an item of the manifest names. What the item says beats the file's front matter. */
function itemReader(item: Readonly<Record<string, unknown>>, read: Reader): Reader {
  const [description] = textsIn(item.description);
  const [model] = textsIn(item.model);
  const overlay = (definition: Definition): Definition => ({
    ...definition,
    description: description ?? definition.description,
    hint: hintOf(item.argumentHint) ?? definition.hint,
    *open() {
      const command = yield* definition.open();
      return { ...command, model: model ?? command.model };
    },
  });
  return function* (file, name, workspace) {
    return { definitions: (yield* read(file, name, workspace)).definitions.map(overlay) };
  };
}

/** The places of `"commands": { "NAME": { "source": … } }`. Items with `content` count only in the plugin's manifest. */
function* namedCommandPlaces(plugin: ClaudePlugin, items: Record<string, unknown>, read: Reader): Asking<Place[]> {
  const places: Place[] = [];
  for (const key of Object.keys(items)) {
    const item = mapAt(items, key);
    for (const { path } of yield* componentsAt(plugin, item.source)) {
      places.push(pluginPlace(plugin, path, itemReader(item, read), { name: `${plugin.name}:${key}` }));
    }
  }
  return places;
}

/** The manifest's `commands` replaces the usual folder, and the entry's adds to it. */
function* commandPlacesOf(plugin: ClaudePlugin, read: Reader): Asking<Place[]> {
  const { name: prefix, manifest, entry } = plugin;
  const components = [
    ...yield* componentsOrDefault(plugin, "commands"),
    ...yield* componentsAt(plugin, entry.commands),
  ];
  const items = mapAt(manifest?.values, "commands");
  const hasInline = manifest && Object.values(items).some((item) => isRecord(item) && "content" in item);
  const folders = components.filter(({ isFolder }) => isFolder);
  return [
    ...commandPlaces(plugin, components, read, { ...COMMANDS, prefix, ownName: "is an alias" }),
    ...commandPlaces(plugin, folders, read, { ...SKILLS_AMONG_COMMANDS, prefix }),
    ...hasInline ? [pluginPlace(plugin, manifest.file.path, inlineReader(plugin), {})] : [],
    ...yield* namedCommandPlaces(plugin, { ...mapAt(entry, "commands"), ...items }, read),
  ];
}

/** Listed skills add to the usual folder, except where several plugins share their marketplace's whole folder. */
function* skillPlacesOf(plugin: ClaudePlugin, read: Reader): Asking<Place[]> {
  const { name: prefix, folder, manifest, entry } = plugin;
  const listed = [
    ...yield* componentsAt(plugin, manifest?.values.skills),
    ...yield* componentsAt(plugin, entry.skills),
  ];
  const hasOnlyListed = entry.skills !== undefined && /^\.\/?$/.test(String(entry.relativeSource));
  const usual = defaultComponent(plugin, "skills");
  const isOneSkill = !listed.length && !(yield* inspect(usual.path)) &&
    (yield* existsAsSpelt(below(folder.path, SKILL_FILE_NAME)));
  if (isOneSkill) listed.push({ path: folder.path, isFolder: true });
  // A listed skill in the usual folder would be found twice.
  const components = hasOnlyListed ? listed : [usual, ...listed.filter(({ path }) => dirname(path) !== usual.path)];
  return yield* skillPlaces(plugin, components, { ...CLAUDE_SKILLS, prefix }, read, readerOf(plugin, true));
}

/** Within a plugin, a command beats a skill. */
export function* placesInPlugin(plugin: ClaudePlugin): Asking<Place[]> {
  const { manifest, entry } = plugin;
  if (entry.strict === false && manifest && hasComponents(manifest.values) && hasComponents(entry)) {
    yield* warn(
      `${manifest.file.source} names components, and so does its entry with "strict": false; the plugin is left out`,
    );
    return [];
  }
  const read = readerOf(plugin);
  return withoutRepeats([...yield* commandPlacesOf(plugin, read), ...yield* skillPlacesOf(plugin, read)]);
}

function hasComponents(values: Readonly<Record<string, unknown>>): boolean {
  return COMPONENT_KEYS.some((key) => values[key] !== undefined);
}

export function* claudePluginPlaces(workspace: Workspace, wanted?: string): Asking<Place[]> {
  const plugins = yield* installedPlugins(workspace, { name: wanted });
  return yield* collect(plugins, (plugin) => plugin.off ? silently(placesInPlugin(plugin)) : placesInPlugin(plugin));
}

/** A plugin that is run from its folder, as Claude Code's `--plugin-dir` does. */
export function* claudePluginAt(
  folder: HostFolder,
  workspace: Workspace,
  listing?: Listing,
): Asking<PluginContents | null> {
  const [name = basename(folder.path)] = textsIn(listing?.name);
  const found = (yield* tryPlugin(folder, [CLAUDE_MANIFEST], name, workspace)) ?? { name, folder, manifest: null };
  if (!found.manifest && !listing) return null;
  const entry = { ...listing, relativeSource: listing?.source };
  const plugin = { ...found, entry, dataFolder: dataFolderOf(`${found.name}@inline`, workspace), options: {} };
  return { places: yield* placesInPlugin(plugin), read: readerOf(plugin) };
}

/** The `bin` of every plugin that is on, and of the command's own. An untrusted project's plugin adds no programs. */
export function* pluginProgramFolders(origin: Origin, workspace: Workspace): Asking<string[]> {
  const roots = new Set<string>();
  const plugins = yield* silently(installedPlugins(workspace, { part: "bin" }));
  for (const { folder: { path, trustScope }, off } of plugins) {
    if (!off && (trustScope.kind === "user" || (yield* isTrusted(trustScope.owner)))) roots.add(path);
  }
  if (origin.kind === "plugin") roots.add(origin.root);
  const folders: string[] = [];
  for (const path of Array.from(roots, (root) => below(root, "bin"))) {
    if (yield* inspect(path)) folders.push(path);
  }
  return folders;
}
