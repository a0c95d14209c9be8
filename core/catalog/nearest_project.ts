import { basename, dirname, join } from "node:path";
import { type Asking, inspect } from "../base/questions.ts";
import type { Host } from "../model/host.ts";
import { trustBoundary, type Workspace } from "../workspace/workspace.ts";

/** The names that mark a folder as having an agent's files: the hosts' hidden folders, and their files at a root. */
export function projectMarkers(hosts: readonly Host[], workspace: Workspace): Set<string> {
  const { cwd, hostFolders } = workspace;
  const places = hosts.flatMap((host) => host.places({ ...workspace, folders: [cwd] }));
  const atRoot = places.filter(({ path, trustScope }) => trustScope.kind === "project" && dirname(path) === cwd);
  return new Set([...hostFolders, ...atRoot.map(({ path }) => basename(path))]);
}

/** The project that a call is about: the repository, or the nearest folder with an agent's files, or else this one. */
export function* nearestProject(hosts: readonly Host[], workspace: Workspace): Asking<string> {
  const boundary = trustBoundary(workspace);
  if (boundary) return boundary;
  const markers = projectMarkers(hosts, workspace);
  for (const folder of workspace.folders.filter((folder) => folder !== workspace.home)) {
    for (const marker of markers) {
      if (yield* inspect(join(folder, marker))) return folder;
    }
  }
  return workspace.cwd;
}
