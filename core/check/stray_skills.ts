// Finds the files that are meant to be skills, and that their host does not read.
import { basename, dirname } from "node:path";
import { ancestors, below, isInside } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import type { HostPlace } from "../catalog/read/file_entry.ts";
import { readCandidate } from "../catalog/read/read_candidate.ts";
import type { Search } from "../collection/search.ts";
import type { Finding } from "../model/finding.ts";
import { holds, type Reader } from "../model/place.ts";
import { SKILL_FILE_NAME } from "../model/skill_format.ts";
import { RULES } from "./rules/mod.ts";
import { runEach } from "./run_rules.ts";

export function holdsSkills({ place }: HostPlace): boolean {
  return place.layout?.suffix === `/${SKILL_FILE_NAME}`;
}

/** Whether a file lies in the folder of another skill, as an example or a template does. */
function* isPartOfSkill(path: string, top: string): Asking<boolean> {
  for (const folder of ancestors(dirname(path))) {
    if (folder === top || !isInside(top, folder)) return false;
    const skill = below(folder, SKILL_FILE_NAME);
    // Where the file system ignores case, `skill.md` would find itself under the other spelling.
    const other = skill === path ? null : yield* inspect(skill);
    if (other && other.real !== (yield* inspect(path))?.real) return true;
  }
  return false;
}

/** Whether a manifest picks skills from below this folder itself. Those that it leaves out are then meant to be. */
function isPickedFrom({ host, place }: HostPlace, places: readonly HostPlace[]): boolean {
  const isBelow = (path: string) => path !== place.path && isInside(place.path, path);
  return places.some((other) => other.host === host && isBelow(other.place.path));
}

/** Runs the rules on one stray file, which is read as a command is, so an untrusted project's link is not followed. */
function* checkStray(path: string, home: HostPlace | null, search: Search): Asking<Finding[]> {
  const found = yield* inspect(path);
  if (!found) return [];
  let findings: Finding[] = [];
  const read: Reader = function* (file) {
    findings = yield* runEach(RULES, (rule) => rule.checkStraySkill?.({ file, home }));
    return { definitions: [] };
  };
  const place = { path, read, trustScope: home?.place.trustScope ?? search.trustScope, distance: 0 };
  yield* readCandidate({ ...found, path, name: "" }, { host: search.hosts[0]!, place, workspace: search.workspace });
  if (findings.length) search.claimed.paths.add(found.real);
  return findings;
}

/** Checks those files of a search that are named like a skill's file, and that `places` should hold and do not. */
export function* checkStraySkills(places: readonly HostPlace[], search: Search): Asking<Finding[]> {
  const placesByPath = Map.groupBy(places, ({ place }) => place.path);
  const findings: Finding[][] = [];
  for (const path of search.tree.files) {
    if (basename(path).toLowerCase() !== SKILL_FILE_NAME.toLowerCase()) continue;
    const isMisspelt = basename(path) !== SKILL_FILE_NAME;
    const around = ancestors(path).flatMap((above) => placesByPath.get(above) ?? []);
    const readers = new Set(around.filter(({ place }) => holds(place, path)).map(({ host }) => host));
    const home = around.find((each) => holdsSkills(each) && !readers.has(each.host)) ?? null;
    const isUnread = !search.claimed.paths.has(path) && !readers.size;
    const isStray = home ? isMisspelt || !isPickedFrom(home, places) : isMisspelt && isUnread;
    if (!isStray || (yield* isPartOfSkill(path, home?.place.path ?? dirname(search.path)))) continue;
    findings.push(yield* checkStray(path, home, search));
  }
  return findings.flat();
}
