import { dirname } from "node:path";
import { isInside } from "../base/paths.ts";
import { type Asking, isTrusted } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";
import { requireTrust } from "../workspace/trust.ts";
import { findWorkspace, projectScope, showPath, trustBoundary, type Workspace } from "../workspace/workspace.ts";
import { type Destination, isKnownTarget } from "./destination.ts";

/**
 * The folders from which an agent may load a project's settings, each as the root of a trust scope. Agents look above
 * the repository too, so a repository that holds this one counts. What lies in the home folder itself is the user's.
 */
function* projectFoldersAround(workspace: Workspace): Asking<TrustScope[]> {
  const folders = workspace.folders.filter((folder) => !isInside(folder, workspace.home));
  const scopes = folders.map((folder) => projectScope(workspace, folder));
  const repository = trustBoundary(workspace);
  // In a linked worktree, an agent may load the main checkout's files too.
  if (repository && workspace.mainCheckout) {
    scopes.push({ ...projectScope(workspace, repository), root: workspace.mainCheckout });
  }
  if (!repository || dirname(repository) === repository) return scopes;
  const outer = yield* findWorkspace({ ...workspace, cwd: dirname(repository) });
  return trustBoundary(outer) ? [...scopes, ...yield* projectFoldersAround(outer)] : scopes;
}

/**
 * Gets trust for each project that would give an agent settings or code. A headless agent loads hooks, MCP servers and
 * plugins without asking. A custom command line is the user's own, and may not be an agent at all.
 */
export function* requireTrustToStart(destination: Destination, workspace: Workspace): Asking<void> {
  if (!isKnownTarget(destination) || !destination.projectSettings) return;
  for (const scope of yield* projectFoldersAround(workspace)) {
    if (yield* isTrusted(scope.owner)) continue;
    const paths = yield* destination.projectSettings(scope.root);
    const actions = paths.map((path) => `let ${destination.id} load ${showPath(workspace, scope, path)}`);
    yield* requireTrust(workspace, scope.owner, actions);
  }
}
