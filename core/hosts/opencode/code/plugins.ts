import { dirname, isAbsolute, join } from "node:path";
import { asFailure } from "../../../base/failure.ts";
import { isRecord } from "../../../base/is_record.ts";
import { orWarn } from "../../../base/or_warn.ts";
import { resolvePath } from "../../../base/paths.ts";
import { type Asking, inspect, isUsersOrTrusted, warn } from "../../../base/questions.ts";
import { compareText } from "../../../base/text.ts";
import type { Fields, KeyPath } from "../../../formats/fields.ts";
import type { CodeFile } from "../../../model/code/plugin_protocol.ts";
import { inspectNamed } from "../../../workspace/network_paths.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { codeFile, entriesIn } from "../../shared/code_files.ts";
import { type Configuration, configurations, readJsonIfMentions } from "../configuration.ts";
import { readMergedSettings } from "./merged_settings.ts";
import { findPackage, packageEntry } from "./packages.ts";
import { isOnlySwitch, isSwitchedOff } from "./plugin_switches.ts";
import { hasSubstitution, resolveValue } from "../substitute.ts";

const SCRIPT = /\.[jt]s$/;
const CODE_FOLDERS = { tool: "tools", tools: "tools", plugin: "plugin", plugins: "plugin" } as const;

/** One item of `plugin` or `plugins` in a JSON file. */
interface ListedPlugin {
  /** A path, a package or a switch, as it is written. */
  readonly written: string;
  readonly options: unknown;
  readonly fields: Fields;
  readonly namePath: KeyPath;
  readonly optionsPath: KeyPath;
}

/** What the configurations that have been read so far say. */
interface PluginList {
  readonly files: Map<string, CodeFile>;
  readonly switches: string[];
  /** By a file's path, how many switches came before the list last named the file. Those do not apply to it. */
  readonly switchesBefore: Map<string, number>;
}

/** The file that stands for a plugin's folder. Where a `package.json` names that file, this is the folder. */
function* entryOf(folder: string): Asking<string | null> {
  for (const name of ["server.ts", "server.js", "server.mjs", "package.json", "index.ts", "index.js"]) {
    if (yield* inspect(join(folder, name))) return name === "package.json" ? folder : join(folder, name);
  }
  return null;
}

function* filesInFolder(configuration: Configuration, workspace: Workspace): Asking<CodeFile[]> {
  if (!(yield* inspect(configuration.path))) return [];
  const files: CodeFile[] = [];
  for (const [name, api] of Object.entries(CODE_FOLDERS)) {
    for (const { path, isFolder } of yield* entriesIn(join(configuration.path, name))) {
      let entry: string | null = null;
      if (!isFolder && SCRIPT.test(path)) entry = path;
      if (isFolder && api === "plugin") entry = yield* entryOf(path);
      if (entry) files.push(codeFile("opencode", api, entry, configuration, workspace));
    }
  }
  return files.sort((a, b) => compareText(a.path, b.path));
}

/** Unlike `decodeURIComponent`, this leaves a stray `%` as it is. */
function percentDecoded(text: string): string {
  return new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get("text")!;
}

/** An item is a name, a pair of a name and options, or a map with `package` and `options`. */
function parseItem(item: unknown, path: KeyPath, fields: Fields): ListedPlugin {
  if (typeof item !== "object" || item === null) {
    return { written: String(item), options: undefined, fields, namePath: path, optionsPath: path };
  }
  const [nameKey, optionsKey] = isRecord(item) ? ["package", "options"] as const : [0, 1] as const;
  return {
    written: String(Reflect.get(item, nameKey)),
    options: Reflect.get(item, optionsKey),
    fields,
    namePath: [...path, nameKey],
    optionsPath: [...path, optionsKey],
  };
}

function itemsIn(fields: Fields): ListedPlugin[] {
  return ["plugin", "plugins"].flatMap((key) => {
    const items = fields.values[key];
    return Array.isArray(items) ? items.map((item, index) => parseItem(item, [key, index], fields)) : [];
  });
}

/** What comes before the path in a file URL. Before a drive, as in file:///C:/Users, that includes the third slash. */
const FILE_URL_START = /^file:\/\/(?:\/(?=[a-z]:))?/i;

/** The path that a name stands for, or null if the name is a package's. */
function pathIn(name: string): string | null {
  if (name.startsWith("file://")) return percentDecoded(name.replace(FILE_URL_START, ""));
  if (name.startsWith("file:")) return name.slice("file:".length);
  return isAbsolute(name) || /^(\.\.?|~)\//.test(name) ? name : null;
}

function* fileAtPath(written: string, configuration: Configuration, workspace: Workspace): Asking<CodeFile> {
  const path = resolvePath(configuration.text ? workspace.cwd : dirname(configuration.path), written, workspace.home);
  const entry = (yield* inspectNamed(configuration.trustScope, path))?.kind === "folder" ? yield* entryOf(path) : null;
  return codeFile("opencode", "plugin", entry ?? path, configuration, workspace);
}

/** Finds the file that an item names. `name` is the item's name with its variables filled in, which no message shows. */
function* fileOfItem(
  name: string,
  { written, fields }: ListedPlugin,
  configuration: Configuration,
  { switches }: PluginList,
  workspace: Workspace,
): Asking<CodeFile | null> {
  const leftOut = `${fields.file.source}: the plugin "${written}" is left out`;
  const path = pathIn(name);
  if (path !== null) {
    const file = yield* fileAtPath(path, configuration, workspace);
    if (name === written || (yield* inspect(file.path))) return file;
    yield* warn(`${leftOut}, since there is no such file`);
    return null;
  }

  const installed = yield* findPackage(name, configuration, workspace);
  if (!installed) {
    const turnsPluginOn = isSwitchedOff(name, switches);
    if (turnsPluginOn) return null;
    yield* warn(`${leftOut}, since it is not installed and slash downloads no packages; start OpenCode once`);
    return null;
  }
  const { folder } = installed;
  const entry = yield* packageEntry(folder.path, workspace);
  if (!entry) return null;
  return {
    ...codeFile("opencode", "plugin", entry, folder, workspace),
    origin: { kind: "plugin", name: installed.name, root: folder.path, isCopy: true },
  };
}

/** A plugin whose options cannot be read is kept, and fails as it loads, because it may be one that guards tools. */
function* optionsOf(item: ListedPlugin, workspace: Workspace): Asking<Pick<CodeFile, "options" | "optionsFault">> {
  try {
    return { options: yield* resolveValue(item.options, item.fields, item.optionsPath, workspace) };
  } catch (error) {
    return { options: {}, optionsFault: asFailure(error).message };
  }
}

function* readItem(
  item: ListedPlugin,
  configuration: Configuration,
  list: PluginList,
  workspace: Workspace,
): Asking<void> {
  const resolving = resolveValue(item.written, item.fields, item.namePath, workspace);
  const name = yield* orWarn(resolving, "the plugin is left out");
  if (typeof name !== "string") return;
  const file = isOnlySwitch(name) ? null : yield* fileOfItem(name, item, configuration, list, workspace);
  if (file) {
    addFile(list, { ...file, ...yield* optionsOf(item, workspace) });
    list.switchesBefore.set(file.path, list.switches.length);
  } else if (name === item.written || isOnlySwitch(name)) {
    list.switches.push(name);
  }
}

/** An untrusted project's item only shows that there is code that waits for trust, and reads no variable or file. */
function* readUntrustedItem(
  item: ListedPlugin,
  configuration: Configuration,
  list: PluginList,
  workspace: Workspace,
): Asking<void> {
  const { written } = item;
  if (isOnlySwitch(written)) return void list.switches.push(written);
  const file = hasSubstitution(written)
    ? yield* fileAtPath(written, configuration, workspace)
    : yield* fileOfItem(written, item, configuration, list, workspace);
  if (file) addFile(list, file);
}

function* readJson(configuration: Configuration, list: PluginList, workspace: Workspace): Asking<void> {
  const fields = yield* readJsonIfMentions(configuration, '"plugin', workspace);
  if (!fields) return;
  if (yield* isUsersOrTrusted(configuration.trustScope)) {
    for (const item of itemsIn(fields)) yield* readItem(item, configuration, list, workspace);
    return;
  }
  // An untrusted project's switches go to a copy, since it must not turn off a plugin that guards the user's tools.
  const withOwnSwitches = { ...list, switches: [...list.switches] };
  for (const item of itemsIn(fields)) yield* readUntrustedItem(item, configuration, withOwnSwitches, workspace);
}

/** A file that is named twice loads once, with the later options. A project cannot give options to the user's plugin. */
function addFile({ files }: PluginList, file: CodeFile): void {
  const earlier = files.get(file.path);
  const { options, optionsFault, trustScope } = file;
  const mayGiveOptions = earlier?.trustScope.kind !== "user" || trustScope.kind === "user";
  if (!earlier) files.set(file.path, file);
  else if (mayGiveOptions && options) files.set(file.path, { ...earlier, options, optionsFault });
}

function loadingRank({ api, trustScope }: CodeFile): number {
  return (trustScope.kind === "project" ? 2 : 0) + (api === "plugin" ? 1 : 0);
}

/** The user's files and then the project's, in each the tool files first. Of two tools with one name the later wins. */
export function* findPluginFiles(workspace: Workspace): Asking<CodeFile[]> {
  const list: PluginList = { files: new Map(), switches: [], switchesBefore: new Map() };
  for (const configuration of configurations(workspace).reverse()) {
    if (!configuration.isFolder) yield* readJson(configuration, list, workspace);
    else for (const file of yield* filesInFolder(configuration, workspace)) addFile(list, file);
  }
  const files = [...list.files.values()].sort((a, b) => loadingRank(a) - loadingRank(b));
  const settings = files.some(({ api }) => api === "plugin") ? yield* readMergedSettings(workspace) : {};
  return files.map((file) => ({
    ...file,
    settings,
    switches: list.switches.slice(list.switchesBefore.get(file.path)),
  }));
}
