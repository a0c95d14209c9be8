import { basename, dirname } from "node:path";
import { usageError } from "../base/failure.ts";
import { isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import { projectScope, survey, trustBoundary, type Workspace } from "../workspace/workspace.ts";
import type { CommandFiles } from "./command_files.ts";
import { placesOf, readCandidate } from "./read_place.ts";

function holds({ path: folder, layout }: Place, path: string): boolean {
  return layout ? isInside(folder, path) && path.endsWith(layout.suffix) : path === folder;
}

/**
 * What a file defines, wherever it lies. Its host is the one in whose place it lies, else the one whose files end like
 * it, else the first of `hosts`.
 */
export function* readFile(path: string, hosts: readonly Host[], workspace: Workspace): Asking<CommandFiles> {
  const found = yield* inspect(path);
  if (!found || found.kind === "folder") throw usageError(`there is no file ${path}`);
  const files: CommandFiles = { entries: [], unreadable: [] };
  const there = yield* survey({ ...workspace, cwd: dirname(path) });
  for (const host of hosts) {
    const [own, near] = [placesOf(host, workspace), placesOf(host, there)].map((all) =>
      all.find((place) => holds(place, path))
    );
    const place = own ?? near;
    if (!place) continue;
    const stem = place.layout ? relativePath(place.path, path).slice(0, -place.layout.suffix.length) : "";
    const name = place.layout?.nameOf?.(stem) ?? stem;
    yield* readCandidate({ ...found, path, name }, { host, place, workspace }, files);
    return files;
  }

  const suffixes = hosts.flatMap((host) =>
    host.places(workspace).map(({ layout }) => ({ host, suffix: layout?.suffix ?? "" }))
  );
  const { host, suffix } = suffixes.filter(({ suffix }) => path.endsWith(suffix))
    .reduce((best, each) => each.suffix.length > best.suffix.length ? each : best, { host: hosts[0]!, suffix: "" });
  const here = projectScope(workspace, trustBoundary(workspace) ?? workspace.cwd);
  // It runs here, but trusting this project says nothing of a file from somewhere else.
  const around = trustBoundary(there) ?? (isInside(here.project, path) ? here.project : dirname(path));
  const owner = (yield* inspect(around))!.real;
  const place = { path, trustScope: { ...here, owner }, distance: 0, read: host.read, layout: { suffix } };
  const name = basename(path.slice(0, path.length - suffix.length));
  yield* readCandidate({ ...found, path, name }, { host, place, workspace }, files);
  return files;
}
