// What the plugins and extensions of all hosts have in common.
import { basename, dirname, resolve } from "node:path";
import { collect } from "../../base/collect.ts";
import { orWarn } from "../../base/or_warn.ts";
import { below, isInside } from "../../base/paths.ts";
import { type Asking, inspect, tryList, warn } from "../../base/questions.ts";
import type { Host } from "../../model/host.ts";
import { type HostFolder, type Layout, type Place, type Reader, userFolderAt } from "../../model/place.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import { existsAsSpelt } from "../../workspace/saved_names.ts";
import { projectScope, trustBoundary, type Workspace } from "../../workspace/workspace.ts";
import { type HostRecord, readRecordOrFail, textsIn } from "./records.ts";

/** A plugin's folder, and what its manifest says. */
export interface Plugin {
  readonly name: string;
  readonly folder: HostFolder;
  readonly manifest: HostRecord | null;
  /** Why the plugin is switched off. Unset for a plugin that is on. */
  readonly off?: string;
  /** True if the folder is a copy that the host made on installing the plugin. */
  readonly isCopy?: boolean;
}

/** A file or folder in a plugin that holds commands or skills. */
export interface Component {
  readonly path: string;
  readonly isFolder: boolean;
}

export const CLAUDE_MANIFEST = ".claude-plugin/plugin.json";

/**
 * The folder of something installed, with its trust scope. The folder is the user's own if the user's settings switch
 * the thing on, and the folder lies in the host's own folder `home`, or elsewhere at home but not in the project.
 * Anything else is the project's.
 */
export function installedFolder(path: string, isOnByUser: boolean, home: HostFolder, workspace: Workspace): HostFolder {
  const boundary = trustBoundary(workspace);
  const isInProject = boundary !== null && isInside(boundary, path);
  const liesAtHome = isInside(home.path, path) || (isInside(workspace.home, path) && !isInProject);
  if (isOnByUser && liesAtHome && home.trustScope.kind === "user") return userFolderAt(workspace, path);
  return { path, trustScope: projectScope(workspace, boundary ?? workspace.cwd), distance: Infinity };
}

/** A folder with its links resolved, to compare the real paths of plugins with. */
export function* withRealPath(folder: HostFolder): Asking<HostFolder> {
  return { ...folder, path: (yield* inspect(folder.path))?.real ?? folder.path };
}

/** Reads the first of a plugin's possible manifests that is there, and fails if that one is broken. */
export function* openPlugin(
  folder: HostFolder,
  manifestPaths: readonly string[],
  fallbackName: string,
  workspace: Workspace,
): Asking<Plugin> {
  for (const relative of manifestPaths) {
    const manifest = yield* readRecordOrFail(workspace, below(folder.path, relative));
    if (!manifest) continue;
    const [name] = textsIn(manifest.values.name);
    return { name: name?.trim() || fallbackName, folder, manifest };
  }
  return { name: fallbackName, folder, manifest: null };
}

/** Like `openPlugin`, but a broken manifest gives null and a warning. */
export function tryPlugin(...given: Parameters<typeof openPlugin>): Asking<Plugin | null> {
  return orWarn(openPlugin(...given), "the plugin is left out");
}

/** Makes the `pluginAt` of a host whose plugins need a manifest. */
export function pluginFinder(
  manifestPaths: readonly string[],
  placesIn: (plugin: Plugin) => Asking<Place[]>,
): NonNullable<Host["pluginAt"]> {
  return function* (folder, workspace) {
    const plugin = yield* tryPlugin(folder, manifestPaths, basename(folder.path), workspace);
    return plugin?.manifest ? { places: yield* placesIn(plugin) } : null;
  };
}

/** What lies at the paths that a manifest gives. A path that leads out of the plugin is left out, with a warning. */
export function* componentsAt({ name, folder, manifest }: Plugin, written: unknown): Asking<Component[]> {
  const components: Component[] = [];
  for (const relative of textsIn(written)) {
    const path = resolve(folder.path, relative);
    const found = isInside(folder.path, path) ? yield* inspect(path) : null;
    const root = (yield* inspect(folder.path))?.real ?? folder.path;
    if (!isInside(folder.path, path) || (found && !isInside(root, found.real))) {
      yield* warn(`${manifest?.file.source ?? name}: "${relative}" leads out of the plugin, and is left out`);
    } else if (found) components.push({ path, isFolder: found.kind === "folder" });
  }
  return components;
}

/** The components that a key of the manifest names, or without that key the folder of the same name. */
export function* componentsOrDefault(plugin: Plugin, key: string): Asking<Component[]> {
  const written = plugin.manifest?.values[key];
  return written === undefined ? [defaultComponent(plugin, key)] : yield* componentsAt(plugin, written);
}

export function defaultComponent({ folder }: Plugin, name: string): Component {
  return { path: below(folder.path, name), isFolder: true };
}

/** A place in a plugin: a folder if it has a layout, or else a file. */
export function pluginPlace(plugin: Plugin, path: string, read: Reader, shape: Pick<Place, "layout" | "name">): Place {
  const { name, folder, off, isCopy } = plugin;
  return { ...folder, ...shape, path, read, off, origin: { kind: "plugin", name, root: folder.path, isCopy } };
}

function prefixed({ prefix }: Layout, name: string): string {
  return prefix ? `${prefix}:${name}` : name;
}

/** The places of a plugin's commands. A file is named by its stem, and a folder's files by `layout`. */
export function commandPlaces(plugin: Plugin, components: readonly Component[], read: Reader, layout: Layout): Place[] {
  return components.map(({ path, isFolder }) =>
    pluginPlace(plugin, path, read, isFolder ? { layout } : { name: prefixed(layout, basename(path, layout.suffix)) })
  );
}

/** The places of a plugin's skills. Each component is a folder of skills, or one skill, which `readOne` reads. */
export function skillPlaces(
  plugin: Plugin,
  components: readonly Component[],
  layout: Layout,
  read: Reader,
  readOne = read,
): Asking<Place[]> {
  return collect(components, function* ({ path, isFolder }) {
    const file = isFolder ? below(path, SKILL_FILE_NAME) : path;
    // The folder must be listed anyway, and its listing tells at once that a file is missing.
    if (isFolder) yield* tryList(path);
    if (isFolder && !(yield* existsAsSpelt(file))) return pluginPlace(plugin, path, read, { layout });
    // An installed plugin's own folder is named after its version.
    const name = dirname(file) === plugin.folder.path ? plugin.name : basename(dirname(file));
    return pluginPlace(plugin, file, readOne, { name: prefixed(layout, name) });
  });
}

/** A place that two lists name is read once. */
export function withoutRepeats(places: readonly Place[]): Place[] {
  return [...new Map(places.map((place) => [`${place.layout?.suffix} ${place.name} ${place.path}`, place])).values()];
}
