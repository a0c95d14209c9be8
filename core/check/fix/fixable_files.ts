// Decides which files `--fix` may change.
import { dirname } from "node:path";
import { silently } from "../../base/or_warn.ts";
import { isInNodeModules, isInside, relativePath } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted, type PathInfo, warn } from "../../base/questions.ts";
import type { SourceFile } from "../../base/source.ts";
import { isGenerated } from "../../catalog/read/generated.ts";
import { nearestProject } from "../../catalog/nearest_project.ts";
import type { Host } from "../../model/host.ts";
import { ignoredAmong } from "../../workspace/git_ignore.ts";
import { findWorkspace, trustBoundary, type Workspace } from "../../workspace/workspace.ts";

/** Where, below its folder at home, a host keeps what it has downloaded or unpacked, whether or not that is in use. */
const DOWNLOADS = /^([\w-]*plugins|extensions|skills\/\.system)\//;

/** The real folders of the installed plugins. One that is run in place from this project is the author's own work. */
function* installedFolders(hosts: readonly Host[], workspace: Workspace): Asking<string[]> {
  const project = trustBoundary(workspace) ?? workspace.cwd;
  const folders = new Set<string>();
  for (const host of hosts) {
    const places = host.installedPlaces ? yield* silently(host.installedPlaces(workspace)) : [];
    for (const { origin } of places) {
      if (origin?.kind !== "plugin") continue;
      const root = (yield* inspect(origin.root))?.real ?? origin.root;
      const isOwnWork = !origin.isCopy && isInside(project, root) && !isInside(project, workspace.home);
      if (!isOwnWork) folders.add(root);
    }
  }
  return [...folders];
}

function isDownloaded(real: string, { home, hostFolders }: Workspace): boolean {
  const [first = "", ...rest] = relativePath(home, real).split("/");
  return isInNodeModules(real) || (hostFolders.has(first) && DOWNLOADS.test(rest.join("/")));
}

/** Where one call of `--fix` may change files. */
interface FixScope {
  /** The project, and the files and folders that the call names. */
  readonly places: readonly PathInfo[];
  /** The folders of the installed plugins, which are never changed. */
  readonly installed: readonly string[];
}

/** `paths` are those that the call names, and `hosts` must be all the hosts. */
export function* findFixScope(
  paths: readonly string[],
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<FixScope> {
  const project = yield* nearestProject(hosts, workspace);
  const isProject = project !== workspace.home;
  const places: PathInfo[] = isProject ? [{ real: project, kind: "folder" }] : [];
  for (const path of paths) {
    const found = yield* inspect(path);
    // A path that lies in the project does not name the place that a link leads it to.
    const isLinkInProject = isProject && isInside(project, path) && found?.real !== path;
    if (found && !isLinkInProject) places.push(found);
  }
  return { places, installed: yield* installedFolders(hosts, workspace) };
}

/** Why a file belongs to none of the places, as a phrase such as "lies in another repository". Null if it does. */
function* whyOutOfScope(real: string, { places }: FixScope, workspace: Workspace): Asking<string | null> {
  // The innermost place has the fewest borders between itself and the file.
  const [place] = places.filter((each) => isInside(each.real, real)).sort((a, b) => b.real.length - a.real.length);
  const entersHome = place && isInside(workspace.home, real) && !isInside(workspace.home, place.real);
  if (!place || entersHome) return "lies outside the project";

  const { repository } = yield* findWorkspace({ ...workspace, cwd: dirname(real) });
  if (!repository) return null;
  if (!isInside(repository, place.real)) return "lies in another repository";

  const file: PathInfo = { real, kind: "file" };
  const ignored = yield* ignoredAmong(repository, place.real === repository ? [file] : [file, place]);
  return ignored.includes(real) && !ignored.includes(place.real) ? "is ignored by git" : null;
}

/** Why a file must stay as it is, as the end of a sentence that starts with its name. Null if it may be changed. */
function* whyNotFixed(file: SourceFile, real: string, scope: FixScope, workspace: Workspace): Asking<string | null> {
  const { kind, owner } = file.trustScope;
  if (isDownloaded(real, workspace) || scope.installed.some((folder) => isInside(folder, real))) {
    return "is installed, so it is not fixed";
  }
  // `convert` would take the fix for someone's edit, and stop refreshing the copy.
  if (isGenerated(file.text)) return "is a copy that `slash convert` wrote, so it is not fixed; fix its original";
  if (kind === "project" && !isInside(owner, real) && !(yield* isTrusted(owner))) {
    return "leads out of a project that is not trusted, so it is not fixed";
  }
  const reason = yield* whyOutOfScope(real, scope, workspace);
  return reason && `${reason}, so it is not fixed; to fix it, name ${real} in the call`;
}

/** The real path at which a file may be changed. A file that must stay gives null and a warning. */
export function* fixablePath(file: SourceFile, scope: FixScope, workspace: Workspace): Asking<string | null> {
  const real = (yield* inspect(file.path))?.real;
  if (!real) return null;
  const reason = yield* whyNotFixed(file, real, scope, workspace);
  if (reason) yield* warn(`${file.source} ${reason}`);
  return reason ? null : real;
}
