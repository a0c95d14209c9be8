// These rules decide what a project may read before it is trusted.
import { isHiddenName, isInside, relativePath } from "../base/paths.ts";
import { type Asking, isTrusted, type PathInfo } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";
import { ignoredAmong, isRepository } from "./git_ignore.ts";
import type { Workspace } from "./workspace.ts";

/** Whether a path, with its links resolved, lies outside the project or is hidden in it. */
export function isPrivate({ hostFolders }: Workspace, { root, project }: TrustScope, real: string): boolean {
  if (!isInside(project, real)) return true;
  const names = relativePath(isInside(root, real) ? root : project, real).split("/");
  // A file such as `.claude/settings.local.json` is the user's own, never the project's, and may hold keys.
  const isUsersOwn = names.some((name) => hostFolders.has(name)) && /\.local\.json$/i.test(names.at(-1)!);
  return isUsersOwn || names.some((name) => isHiddenName(name) && !hostFolders.has(name));
}

/** Whether what is read at `path` is the project's choice: its own file asks for it, or one of its links leads there. */
function isChosenByProject(workspace: Workspace, trustScope: TrustScope, path: string, real: string): boolean {
  if (trustScope.kind === "project") return true;
  // Links in a project that holds the home folder were made by the user.
  return path !== real && isInside(trustScope.project, path) && !isInside(trustScope.project, workspace.home);
}

/** Whether a file in this trust scope needs the project's trust to read `path`, which leads to `real`. */
export function needsTrust(workspace: Workspace, trustScope: TrustScope, path: string, real: string): boolean {
  return isChosenByProject(workspace, trustScope, path, real) && isPrivate(workspace, trustScope, real);
}

/** Whether a path in the project lies in a host's own folder. People often have git ignore the whole of those. */
export function isInHostFolder({ hostFolders }: Workspace, project: string, real: string): boolean {
  return relativePath(project, real).split("/").some((name) => hostFolders.has(name));
}

/**
 * Those of an untrusted project's paths that git ignores. They did not come with the clone, so they are the user's
 * own, and often hold secrets. For a trusted project the answer does not matter, and git is not asked.
 */
export function* ignoredInUntrusted({ project, owner }: TrustScope, found: readonly PathInfo[]): Asking<string[]> {
  const inside = found.filter(({ real }) => real !== project && isInside(project, real));
  // Outside a repository nothing is ignored, and the trust store need not be read.
  if (!inside.length || !(yield* isRepository(project)) || (yield* isTrusted(owner))) return [];
  return yield* ignoredAmong(project, inside);
}

/** Whether the project chose to read something at `path` that git ignores, and is not trusted to. */
export function* readsIgnored(
  workspace: Workspace,
  trustScope: TrustScope,
  path: string,
  found: PathInfo,
): Asking<boolean> {
  if (!isChosenByProject(workspace, trustScope, path, found.real)) return false;
  return (yield* ignoredInUntrusted(trustScope, [found])).length > 0;
}

/** Whether a project needs trust before the file at `found` is read as one of its commands or settings. */
export function* isWithheld(workspace: Workspace, trustScope: TrustScope, found: PathInfo): Asking<boolean> {
  if (trustScope.kind !== "project") return false;
  if (isPrivate(workspace, trustScope, found.real)) return true;
  if (isInHostFolder(workspace, trustScope.project, found.real)) return false;
  return (yield* ignoredInUntrusted(trustScope, [found])).length > 0;
}
