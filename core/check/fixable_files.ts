// Decides which files `--fix` may change.
import { silently } from "../base/or_warn.ts";
import { isInNodeModules, isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect, isTrusted, warn } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import type { Host } from "../model/host.ts";
import { trustBoundary, type Workspace } from "../workspace/workspace.ts";

/** Where, below its folder at home, a host keeps what it has downloaded or unpacked, whether or not that is in use. */
const DOWNLOADS = /^([\w-]*plugins|extensions|skills\/\.system)\//;

/** The real folders of the installed plugins. One that is run in place from this project is the author's own work. */
export function* installedFolders(hosts: readonly Host[], workspace: Workspace): Asking<string[]> {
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

/** The real path at which a file may be changed. If it may not be, this gives null and a warning. */
export function* fixablePath(
  file: SourceFile,
  installed: readonly string[],
  workspace: Workspace,
): Asking<string | null> {
  const { path, source, trustScope: { kind, owner } } = file;
  const real = (yield* inspect(path))?.real;
  if (!real) return null;
  if (isDownloaded(real, workspace) || installed.some((folder) => isInside(folder, real))) {
    yield* warn(`${source} is installed, so it is not fixed`);
    return null;
  }
  if (kind === "project" && !isInside(owner, real) && !(yield* isTrusted(owner))) {
    yield* warn(`${source} leads out of a project that is not trusted, so it is not fixed`);
    return null;
  }
  return real;
}
