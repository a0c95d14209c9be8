// Finds the commands to convert in a file, a plugin or a collection, by the searches that `check` makes.
import { basename, dirname } from "node:path";
import { usageError } from "../base/failure.ts";
import { ancestors, isInside } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { readCatalog } from "../catalog/catalog.ts";
import { type CommandFiles, joinFiles } from "../catalog/command_files.ts";
import { readFileEntries } from "../catalog/file_entry.ts";
import { projectMarkers } from "../catalog/nearest_project.ts";
import { readSearchedPart, startSearch } from "../check/check_path.ts";
import { findPlugins, overlap } from "../collection/find_plugins.ts";
import { listTree, SKILL_FILE_NAME } from "../collection/folder_tree.ts";
import { readLooseFiles } from "../collection/loose_files.ts";
import { CheckReport } from "../check/report.ts";
import type { Search } from "../collection/search.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { findWorkspace, projectScope, showPath, type Workspace } from "../workspace/workspace.ts";

/** What lies in the hosts' own folders at the searched path. */
function* inHostFolders({ path, tree, hosts, workspace }: Search): Asking<CommandFiles[]> {
  const markers = [...projectMarkers(hosts, workspace)];
  const isSearched = (file: { readonly path: string }) => isInside(path, file.path);
  const parts: CommandFiles[] = [];
  for (const folder of tree.folders) {
    const isRoot = folder.path === path || (!folder.isHidden && markers.some((name) => folder.names.has(name)));
    if (!isRoot) continue;
    const there = yield* findWorkspace({ ...workspace, cwd: folder.path });
    const { entries, unreadable } = yield* readCatalog(hosts, there);
    parts.push({ entries: entries.filter(isSearched), unreadable: unreadable.filter(isSearched) });
  }
  return parts;
}

/** What lies in a folder: in plugins, in the hosts' folders, and loose. The first to read a file has it. */
function* readFolder(path: string, hosts: readonly Host[], workspace: Workspace): Asking<CommandFiles> {
  const report = new CheckReport();
  const tree = yield* listTree(path);
  const search = yield* startSearch(path, tree, { hosts, workspace, report });
  const parts: CommandFiles[] = [];
  const keep = (files: CommandFiles) => parts.push({ ...files, entries: report.claim(files.entries) });

  const plugins = yield* findPlugins(search);
  for (const each of plugins.places.filter(({ place }) => overlap(path, place.path))) {
    keep(yield* readSearchedPart(each, search));
  }
  for (const files of yield* inHostFolders(search)) keep(files);
  keep(yield* readLooseFiles(search));
  if (!report.commands && !isInside(path, workspace.cwd)) {
    // Nothing marks these files as commands, but the user has named their folder.
    for (const file of tree.files.filter((file) => dirname(file) === path && file.endsWith(".md"))) {
      keep(yield* readFileEntries(file, hosts, workspace));
    }
  }
  return joinFiles(parts);
}

/** Leaves out what lies in the folder of a skill, since that moves with the skill. */
function outsideSkills(entries: readonly Entry[]): Entry[] {
  const skills = entries.filter(({ path }) => basename(path) === SKILL_FILE_NAME);
  const folders = new Set(skills.map(({ path }) => dirname(path)));
  const isInSkill = ({ path }: Entry) => ancestors(dirname(path)).slice(1).some((above) => folders.has(above));
  return entries.filter((entry) => !entry.definition.isSkill || !isInSkill(entry));
}

/** The name of a command without that of its plugin. */
function ownName({ definition: { name }, origin }: Entry): string {
  const prefix = origin.kind === "plugin" ? `${origin.name}:` : "";
  return name.startsWith(prefix) ? name.slice(prefix.length) : name;
}

/** The commands at these paths, each once, with their sources as they are seen from `project`. */
export function* originalsAt(
  paths: readonly string[],
  hosts: readonly Host[],
  project: string,
  workspace: Workspace,
): Asking<CommandFiles> {
  const here = projectScope(workspace, project);
  const report = new CheckReport();
  const parts: CommandFiles[] = [];
  for (const path of paths) {
    const info = yield* inspect(path);
    if (!info) throw usageError(`there is no file or folder ${path}`);
    const read = info.kind === "folder" ? readFolder : readFileEntries;
    const { entries, unreadable } = yield* read(path, hosts, workspace);
    const originals = outsideSkills(entries.filter(({ generated }) => !generated));
    if (!originals.length && !unreadable.length) throw usageError(`nothing to convert in ${path}`);
    const renamed = report.claim(originals).map((entry) => ({
      ...entry,
      definition: { ...entry.definition, name: ownName(entry) },
      source: showPath(workspace, here, entry.path),
    }));
    parts.push({ entries: renamed, unreadable });
  }
  return joinFiles(parts);
}
