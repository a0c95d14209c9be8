// Finds a command by where it lies, so that no other command of its name can answer in its place.
import { isAbsolute } from "node:path";
import { usageError } from "../base/failure.ts";
import { resolvePath } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { isSameText } from "../base/spelling.ts";
import { readCatalog } from "../catalog/catalog.ts";
import { joinFiles } from "../catalog/read/command_files.ts";
import { readFileEntries } from "../catalog/read/file_entry.ts";
import { type CommandLine, lineAfterName, type Match } from "../catalog/find_command.ts";
import { nameKey } from "../model/command.ts";
import { type Entry, unprefixedName } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { pluginNameOf } from "../model/origin.ts";
import type { Place } from "../model/place.ts";
import { inSavedForm } from "../workspace/saved_names.ts";
import { trustBoundary, type Workspace } from "../workspace/workspace.ts";
import { ClaimedFiles } from "./claimed_files.ts";
import { findPlugins } from "./find_plugins.ts";
import { treeOfFile } from "./folder_tree.ts";
import { startSearch } from "./search.ts";

/** How a source starts that names an installed plugin, whose folder differs between machines and versions. */
export const PLUGIN_SOURCE = "plugin:";

/** The places of one of a host's installed plugins. */
export function* placesOfPlugin(host: Host, name: string, workspace: Workspace): Asking<Place[]> {
  const places = host.installedPlaces ? yield* host.installedPlaces(workspace) : [];
  return places.filter(({ origin }) => isSameText(pluginNameOf(origin) ?? "", name));
}

function* inPlugin(name: string, hosts: readonly Host[], workspace: Workspace): Asking<readonly Entry[]> {
  const narrowed = hosts.map((host): Host => (
    { ...host, places: () => [], installedPlaces: () => placesOfPlugin(host, name, workspace) }
  ));
  const { entries } = yield* readCatalog(narrowed, workspace);
  if (!entries.length) throw usageError(`the plugin ${name} is not installed, or is switched off`);
  return entries.map((entry) => ({ ...entry, host: hosts[narrowed.indexOf(entry.host)]! }));
}

/** A relative source starts from the repository's root, or outside a repository from the nearest folder that has it. */
function* fileAt(source: string, workspace: Workspace): Asking<string> {
  const boundary = trustBoundary(workspace);
  // A linked worktree sees the commands that only its main checkout has.
  const checkouts = boundary && [boundary, workspace.mainCheckout ?? boundary];
  for (const folder of checkouts || [workspace.cwd, ...workspace.folders]) {
    const path = yield* inSavedForm(resolvePath(folder, source, workspace.home));
    if ((yield* inspect(path))?.kind === "file") return path;
  }
  const where = isAbsolute(source) || source.startsWith("~/") ? "" : " in this project";
  throw usageError(`there is no file ${source}${where}; if it has moved, convert it again`);
}

function* inFile(path: string, hosts: readonly Host[], workspace: Workspace): Asking<readonly Entry[]> {
  // A plugin needs no manifest if a marketplace lists it, and only a search finds that out.
  const search = yield* startSearch({ path, tree: treeOfFile(path), hosts, workspace, claimed: new ClaimedFiles() });
  const inPlugins = joinFiles((yield* findPlugins(search)).files);
  const { entries, unreadable } = yield* readFileEntries(path, hosts, workspace);
  if (unreadable[0]) throw unreadable[0].failure;
  const [listed] = inPlugins.entries;
  return listed
    ? entries.map((entry) => ({ ...entry, definition: listed.definition, origin: listed.origin }))
    : entries;
}

/**
 * The originals in a source, which is `plugin:NAME` or the path of a file. A copy is none, so a copy that calls slash
 * can never reach itself.
 */
export function* commandsIn(source: string, hosts: readonly Host[], workspace: Workspace): Asking<Entry[]> {
  const entries = source.startsWith(PLUGIN_SOURCE)
    ? yield* inPlugin(source.slice(PLUGIN_SOURCE.length), hosts, workspace)
    : yield* inFile(yield* fileAt(source, workspace), hosts, workspace);
  return entries.filter(({ generated }) => !generated);
}

/** Finds what a line calls among the originals in a source. The line gives the name without that of a plugin. */
export function* findPinned(
  source: string,
  { name, input }: CommandLine,
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<Extract<Match, { kind: "file" }>> {
  const line = name + input.typed;
  const spelling = (text: string) => `${nameKey(text).replace(/\s/g, " ")} `;
  const entries = yield* commandsIn(source, hosts, workspace);
  // A name may have spaces in it, so the longest that the line starts with wins.
  const [entry] = entries
    .filter((each) => spelling(line).startsWith(spelling(unprefixedName(each))))
    .sort((a, b) => unprefixedName(b).length - unprefixedName(a).length);
  if (!entry) throw usageError(`${source} has no original called "${name}"; if it has been renamed, convert it again`);
  const typed = lineAfterName(line, unprefixedName(entry));
  return { kind: "file", entry, input: { ...input, typed } };
}
