import { silently } from "../base/or_warn.ts";
import { isInside } from "../base/paths.ts";
import { type Asking, warn } from "../base/questions.ts";
import { readCatalog } from "../catalog/catalog.ts";
import { type CommandFiles, joinFiles } from "../catalog/read/command_files.ts";
import type { Host } from "../model/host.ts";
import { findWorkspace, type Workspace } from "../workspace/workspace.ts";
import { ClaimedFiles } from "./claimed_files.ts";
import { findPlugins } from "./find_plugins.ts";
import { listTree } from "./folder_tree.ts";
import { readLooseFiles } from "./loose_files.ts";
import { projectRoots, startSearch } from "./search.ts";

/** The commands and skills below a folder: in plugins, in the hosts' folders, and loose. A file may come several times. */
export function* filesBelow(path: string, hosts: readonly Host[], workspace: Workspace): Asking<CommandFiles> {
  const claimed = new ClaimedFiles();
  const search = yield* startSearch({ path, tree: yield* listTree(path), hosts, workspace, claimed });
  const plugins = yield* findPlugins(search);
  for (const { failure } of plugins.manifests) if (failure) yield* warn(failure.message);
  const parts = [...plugins.files];
  const isBelow = (file: { path: string }) => isInside(path, file.path);
  for (const cwd of projectRoots(search)) {
    const { byPath, unreadable } = yield* silently(readCatalog(hosts, yield* findWorkspace({ ...workspace, cwd })));
    parts.push({ entries: byPath.filter(isBelow), unreadable: unreadable.filter(isBelow) });
  }
  for (const entry of parts.flatMap(({ entries }) => entries)) claimed.paths.add(entry.path).add(entry.real);
  return joinFiles([...parts, yield* readLooseFiles(search)]);
}
