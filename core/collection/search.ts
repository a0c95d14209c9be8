import { isHiddenName, isInside, relativePath } from "../base/paths.ts";
import { type Asking, intercept, tryList } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";
import { projectMarkers } from "../catalog/nearest_project.ts";
import type { Host } from "../model/host.ts";
import { findWorkspace, projectScope, trustBoundary, type Workspace } from "../workspace/workspace.ts";
import type { ClaimedFiles } from "./claimed_files.ts";
import type { FolderTree } from "./folder_tree.ts";

/** A search of one file or folder for commands, skills and plugins. */
export interface Search {
  readonly path: string;
  readonly tree: FolderTree;
  readonly hosts: readonly Host[];
  /** The workspace of a call that is made at `path`. */
  readonly workspace: Workspace;
  /** The scope of all that is found outside the hosts' own folders. */
  readonly trustScope: TrustScope;
  readonly claimed: ClaimedFiles;
}

/** Prepares a search. The request's `workspace` is that of the user's call. */
export function* startSearch(request: Omit<Search, "trustScope">): Asking<Search> {
  const { path, tree, workspace: here } = request;
  const top = tree.folders[0]?.path ?? path;
  const workspace = yield* findWorkspace({ ...here, cwd: top });
  const isBelowHere = isInside(here.cwd, top) && !isInside(here.cwd, here.home);
  const root = trustBoundary(workspace) ?? (isBelowHere ? here.cwd : top);
  return { ...request, workspace, trustScope: projectScope(workspace, root) };
}

/** The folders in which a host may be started: the top of the search, and each visible one that has an agent's files. */
export function projectRoots({ path: top, tree, hosts, workspace }: Search): string[] {
  const markers = [...projectMarkers(hosts, workspace)];
  const isVisible = (path: string) => !relativePath(top, path).split("/").some(isHiddenName);
  return tree.folders
    .filter(({ path, names }, index) => index === 0 || (markers.some((name) => names.has(name)) && isVisible(path)))
    .map(({ path }) => path);
}

/** Runs a search. Why a folder cannot be listed goes into `problems`, by the folder's path, and gives no warning. */
export function notingUnlisted<T>(search: Asking<T>, problems: Map<string, string>): Asking<T> {
  return intercept(search, function* (question) {
    if (question.kind !== "list") return yield question;
    const listing = yield* tryList(question.path);
    if ("entries" in listing) return listing;
    problems.set(question.path, listing.problem);
    return { entries: [] };
  });
}
