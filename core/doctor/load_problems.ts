// The files that lie in an agent's folders, and that the agent does not load.
import { collect } from "../base/collect.ts";
import { EXIT } from "../base/failure.ts";
import { isInside } from "../base/paths.ts";
import type { Asking } from "../base/questions.ts";
import { type Catalog, isReadme, isSameCommand } from "../catalog/catalog.ts";
import type { LeftOut, Menu } from "../catalog/menu.ts";
import { placesOf } from "../catalog/read/read_place.ts";
import { checkAroundPlaces } from "../check/host_files.ts";
import { checkStraySkills, holdsSkills } from "../check/stray_skills.ts";
import { ClaimedFiles } from "../collection/claimed_files.ts";
import { listTree } from "../collection/folder_tree.ts";
import type { Host } from "../model/host.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Problem } from "./problem.ts";

/** Every host, and all their files. */
interface AllFiles {
  readonly catalog: Catalog;
  readonly hosts: readonly Host[];
  readonly workspace: Workspace;
}

const SEE_CHECK = "mend the file; `slash check --all` shows the place";

function notLoaded(source: string, reason: string, fix: string, names: readonly string[] = []): Problem {
  return { kind: "not-loaded", message: `${source} is not loaded: ${reason}`, fix, names };
}

/** It is no problem that the user has switched a skill off, or that an agent loads one of two identical copies. */
function problemOf({ entry, name, cause, reason, fix, winner }: LeftOut, host: Host): Problem[] {
  if (cause === "off" || isReadme(entry) || (winner && isSameCommand(entry, winner))) return [];
  if (winner) {
    const message = `${entry.source} is hidden by ${winner.source}`;
    return [{ kind: "hidden", message, fix: "rename or remove one of the two", names: [name] }];
  }
  const usualFix = cause === "retired" ? `run \`slash convert --into ${host.id}\`` : SEE_CHECK;
  return [notLoaded(entry.source, reason, fix ?? usualFix, [name])];
}

/** The files whose depth, folder or name keeps the host from finding them, and the agents that the host refuses. */
function* strayFiles(host: Host, { hosts, workspace }: AllFiles): Asking<Problem[]> {
  const everyPlace = hosts.flatMap((each) => placesOf(each, workspace));
  const borrowed = (host.alsoReads?.(workspace) ?? []).flatMap(({ path, layout }) => {
    const place = everyPlace.find((each) => each.path === path);
    return place ? { ...place, layout } : [];
  });
  const places = [...placesOf(host, workspace), ...borrowed].map((place) => ({ host, place }));
  const folders = new Map(places.filter(holdsSkills).map(({ place }) => [place.path, place.trustScope]));
  const findings = yield* collect([...folders], function* ([path, trustScope]) {
    const tree = yield* listTree(path);
    return yield* checkStraySkills(places, { path, tree, trustScope, hosts, workspace, claimed: new ClaimedFiles() });
  });
  const around = yield* checkAroundPlaces(places, { workspace, claimed: new ClaimedFiles() });
  return [...findings, ...around].map(({ at, message, fix }) => notLoaded(at.file.source, message, fix));
}

function unreadableFiles(host: Host, { catalog, workspace }: AllFiles): Problem[] {
  const borrowed = host.alsoReads?.(workspace) ?? [];
  return catalog.unreadable
    .filter((file) => file.host === host || borrowed.some(({ path }) => isInside(path, file.path)))
    // A lack of trust keeps a file from slash, and not from the agent.
    .filter(({ failure }) => failure.status !== EXIT.needsTrust)
    .map(({ failure }) => ({ kind: "not-loaded", message: failure.message, fix: SEE_CHECK, names: [] }));
}

export function* loadProblems(host: Host, { leftOut }: Menu, files: AllFiles): Asking<Problem[]> {
  return [
    ...unreadableFiles(host, files),
    ...leftOut.flatMap((item) => problemOf(item, host)),
    ...yield* strayFiles(host, files),
  ];
}
