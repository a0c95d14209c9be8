import { basename, dirname } from "node:path";
import { type Asking, inspect } from "../ask.ts";
import { wrongCall } from "../failure.ts";
import type { Host, Place } from "../host.ts";
import { isInside, relativePath } from "../paths.ts";
import { boundaryOf, projectGround, survey, type World } from "../world.ts";
import type { Findings } from "./entry.ts";
import { placesOf, readCandidate } from "./read_place.ts";

function holds({ path: folder, layout }: Place, path: string): boolean {
  return layout ? isInside(folder, path) && path.endsWith(layout.suffix) : path === folder;
}

/**
 * What a file defines, wherever it lies. Its host is the one in whose place it lies, else the one whose files end like
 * it, else the first of `hosts`.
 */
export function* readFile(path: string, hosts: readonly Host[], world: World): Asking<Findings> {
  const found = yield* inspect(path);
  if (!found || found.kind === "folder") throw wrongCall(`there is no file ${path}`);
  const findings: Findings = { entries: [], unreadable: [] };
  const there = yield* survey({ ...world, cwd: dirname(path) });
  for (const host of hosts) {
    const [own, near] = [placesOf(host, world), placesOf(host, there)].map((all) =>
      all.find((place) => holds(place, path))
    );
    const place = own ?? near;
    if (!place) continue;
    const stem = place.layout ? relativePath(place.path, path).slice(0, -place.layout.suffix.length) : "";
    const name = place.layout?.nameOf?.(stem) ?? stem;
    yield* readCandidate({ ...found, path, name }, { host, place, world }, findings);
    return findings;
  }

  const suffixes = hosts.flatMap((host) =>
    host.places(world).map(({ layout }) => ({ host, suffix: layout?.suffix ?? "" }))
  );
  const { host, suffix } = suffixes.filter(({ suffix }) => path.endsWith(suffix))
    .reduce((best, each) => each.suffix.length > best.suffix.length ? each : best, { host: hosts[0]!, suffix: "" });
  const here = projectGround(world, boundaryOf(world) ?? world.cwd);
  // It runs here, but trusting this project says nothing of a file from somewhere else.
  const around = boundaryOf(there) ?? (isInside(here.project, path) ? here.project : dirname(path));
  const owner = (yield* inspect(around))!.real;
  const place = { path, ground: { ...here, owner }, distance: 0, read: host.read, layout: { suffix } };
  const name = basename(path.slice(0, path.length - suffix.length));
  yield* readCandidate({ ...found, path, name }, { host, place, world }, findings);
  return findings;
}
