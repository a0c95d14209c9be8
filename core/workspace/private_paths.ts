// What a project may read before it is trusted.
import { join } from "node:path";
import { isHiddenName, isInside, relativePath } from "../base/paths.ts";
import { askGit, type Asking, inspect, isTrusted, lazy, type PathInfo } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";
import type { Workspace } from "./workspace.ts";

const ignoreFiles = lazy(() => import("./ignore_files.ts"));

/** Whether a path, links resolved, lies outside the project or is hidden in it. */
export function isPrivate({ hostFolders }: Workspace, { root, project }: TrustScope, real: string): boolean {
  if (!isInside(project, real)) return true;
  const names = relativePath(isInside(root, real) ? root : project, real).split("/");
  // Such as `.claude/settings.local.json`: the user's own, with keys in it, and never the project's.
  const isUsersOwn = names.some((name) => hostFolders.has(name)) && names.at(-1)!.endsWith(".local.json");
  return isUsersOwn || names.some((name) => isHiddenName(name) && !hostFolders.has(name));
}

/** Whether what is read at `path` is the project's choice: its own file asks for it, or one of its links leads there. */
function isChosenByProject(workspace: Workspace, trustScope: TrustScope, path: string, real: string): boolean {
  if (trustScope.kind === "project") return true;
  // The home folder is nobody else's project.
  return path !== real && isInside(trustScope.project, path) && !isInside(trustScope.project, workspace.home);
}

/** Whether a file of this ground needs the project's trust to read `path`, which leads to `real`. */
export function needsTrust(workspace: Workspace, trustScope: TrustScope, path: string, real: string): boolean {
  return isChosenByProject(workspace, trustScope, path, real) && isPrivate(workspace, trustScope, real);
}

/**
 * Those of an untrusted project's paths that git ignores. They did not come with the clone, so they are the user's
 * own, and often hold secrets. For a trusted project the answer does not matter, and git is not asked.
 */
export function* ignoredInUntrusted({ project, owner }: TrustScope, found: readonly PathInfo[]): Asking<string[]> {
  const inside = found.filter(({ real }) => real !== project && isInside(project, real));
  if (!inside.length || !(yield* inspect(join(project, ".git"))) || (yield* isTrusted(owner))) return [];
  const byGit = yield* askGit({
    query: "ignored",
    project,
    paths: inside.map(({ real }) => relativePath(project, real)),
  });
  if (byGit) return byGit.map((path) => join(project, path));

  // Where git is missing or refuses the repository, nothing may leak either.
  const isIgnored = (yield* ignoreFiles()).ignoreRules(project, [".gitignore"]);
  const ignored: string[] = [];
  for (const { real, kind } of inside) if (yield* isIgnored(real, kind === "folder")) ignored.push(real);
  return ignored;
}

/** Whether the project chose to read something at `path` that git ignores, and is not trusted to. */
export function* readsIgnored(
  workspace: Workspace,
  trustScope: TrustScope,
  path: string,
  found: PathInfo,
): Asking<boolean> {
  return isChosenByProject(workspace, trustScope, path, found.real) &&
    (yield* ignoredInUntrusted(trustScope, [found])).length > 0;
}

/**
 * Whether a project's file or link needs trust to make a definition of what lies at `found`. People often have git
 * ignore the hosts' own folders, whose files are meant to be read.
 */
export function* isWithheld(workspace: Workspace, trustScope: TrustScope, found: PathInfo): Asking<boolean> {
  if (trustScope.kind !== "project") return false;
  if (isPrivate(workspace, trustScope, found.real)) return true;
  const inHostFolder = relativePath(trustScope.project, found.real).split("/").some((name) =>
    workspace.hostFolders.has(name)
  );
  return !inHostFolder && (yield* ignoredInUntrusted(trustScope, [found])).length > 0;
}
