// Finds the commands to convert in a file, a plugin or a collection.
import { basename, dirname } from "node:path";
import { EXIT, usageError } from "../../base/failure.ts";
import { ancestors, isInside, relativePath } from "../../base/paths.ts";
import { type Asking, inspect, warn } from "../../base/questions.ts";
import { readCatalog } from "../../catalog/catalog.ts";
import { type CommandFiles, joinFiles } from "../../catalog/read/command_files.ts";
import { readFileEntries } from "../../catalog/read/file_entry.ts";
import { ClaimedFiles } from "../../collection/claimed_files.ts";
import { findPlugins } from "../../collection/find_plugins.ts";
import { listTree } from "../../collection/folder_tree.ts";
import { readLooseFiles } from "../../collection/loose_files.ts";
import { projectRoots, startSearch } from "../../collection/search.ts";
import { type Entry, unprefixedName } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import { findWorkspace, projectScope, showPath, userScope, type Workspace } from "../../workspace/workspace.ts";
import type { Batch } from "../copies/copy_comment.ts";

/** What lies in a folder: in plugins, in the hosts' folders, and loose. */
function* readFolder(path: string, hosts: readonly Host[], workspace: Workspace): Asking<CommandFiles> {
  const claimed = new ClaimedFiles();
  const tree = yield* listTree(path);
  const search = yield* startSearch({ path, tree, hosts, workspace, claimed });
  const parts: CommandFiles[] = [];
  const keep = (files: CommandFiles) => parts.push({ ...files, entries: claimed.claim(files.entries) });
  const isSearched = (file: { readonly path: string }) => isInside(path, file.path);

  const plugins = yield* findPlugins(search);
  for (const { path: manifest, failure } of plugins.manifests) {
    if (failure?.status === EXIT.needsTrust) yield* warn(`${manifest} is read only after \`slash trust\``);
  }
  plugins.files.forEach(keep);
  for (const cwd of projectRoots(search)) {
    const { entries, unreadable } = yield* readCatalog(hosts, yield* findWorkspace({ ...workspace, cwd }));
    keep({ entries: entries.filter(isSearched), unreadable: unreadable.filter(isSearched) });
  }
  keep(yield* readLooseFiles(search));
  if (!claimed.commands && !isInside(path, workspace.cwd)) {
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

/** The batch of a call that gives a path. `project` is where the copies go, or null for the user's own folder. */
export function batchOfPath(path: string, from: string | null, project: string | null, workspace: Workspace): Batch {
  const isInProject = project !== null && isInside(project, path);
  return {
    of: isInProject ? `./${relativePath(project, path)}` : showPath(workspace, userScope(workspace), path),
    from,
  };
}

/** The commands at these paths, each once, with their sources as they are seen from `project`. */
export function* originalsAt(
  paths: readonly string[],
  hosts: readonly Host[],
  project: string,
  workspace: Workspace,
): Asking<CommandFiles> {
  const here = projectScope(workspace, project);
  const claimed = new ClaimedFiles();
  const parts: CommandFiles[] = [];
  for (const path of paths) {
    const info = yield* inspect(path);
    if (!info) throw usageError(`there is no file or folder ${path}`);
    const read = info.kind === "folder" ? readFolder : readFileEntries;
    const { entries, unreadable } = yield* read(path, hosts, workspace);
    const originals = outsideSkills(entries.filter(({ generated }) => !generated));
    if (!originals.length && !unreadable.length) throw usageError(`nothing to convert in ${path}`);
    const renamed = claimed.claim(originals).map((entry) => ({
      ...entry,
      definition: { ...entry.definition, name: unprefixedName(entry) },
      source: showPath(workspace, here, entry.path),
    }));
    parts.push({ entries: renamed, unreadable });
  }
  return joinFiles(parts);
}
