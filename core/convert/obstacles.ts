// What may stand in the way of a copy: an original, a file of the same name, or another copy of the same conversion.
import { dirname } from "node:path";
import { memoized } from "../base/collect.ts";
import { Failure } from "../base/failure.ts";
import { isInside } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { everyEntry } from "../catalog/catalog.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { isSkillFile } from "../model/skill_format.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { CommandToCopy, Conversion } from "./conversion.ts";
import type { Converted } from "./draft/convert_command.ts";
import { skillNameFor } from "./names.ts";
import { caseClashOnDisk, describeCaseClash, PlannedPaths } from "./new_path.ts";
import { SeenSkills } from "./skills/seen_skills.ts";

/** A copy in the folder of its original would be a part of the original, and would be copied again on every run. */
function requireOutsideOriginal({ path, source }: Converted, entry: Entry): void {
  const isInOwnFolder = isSkillFile(entry.path) &&
    isInside(dirname(entry.path), dirname(dirname(path)));
  if (isInOwnFolder) {
    throw new Failure(`${source} would lie in the skill's own folder; convert it from another project`);
  }
}

/** The same for two commands, or two skills, that have one name in one project or at home. */
function scopedName({ place: { trustScope }, items, newName }: Converted): string {
  return [trustScope.kind, trustScope.root, Boolean(items), nameKey(newName)].join("\n");
}

export class Obstacles {
  readonly skillsSeenBy = memoized((host: Host) => this.#readSeenSkills(host));
  /** The planned copy that has each name, by `scopedName`. */
  readonly #names = new Map<string, Converted>();
  readonly #plannedPaths = new PlannedPaths();

  constructor(
    private readonly conversion: Conversion,
    /** The paths of the earlier copies whose originals are gone. */
    private readonly abandoned: ReadonlySet<string>,
    private readonly workspace: Workspace,
  ) {}

  /** Counts a planned copy as an obstacle to later ones. A copy that clashes with a namesake does not have its name. */
  add(copy: Converted, { hasName }: { readonly hasName: boolean }): void {
    if (hasName) this.#names.set(scopedName(copy), copy);
    this.#plannedPaths.add(copy);
  }

  *#readSeenSkills(host: Host): Asking<SeenSkills> {
    return new SeenSkills(yield* this.conversion.catalogs.seenBy(host), host, this.workspace);
  }

  /** Throws if a copy that is a skill would lie in its original, or would take a skill away from another host. */
  *requireRoomForSkill(copy: Converted, entry: Entry): Asking<void> {
    requireOutsideOriginal(copy, entry);
    const { hosts, into } = this.conversion;
    for (const host of hosts.filter((each) => each.dropsNamesakes && each !== into)) {
      const seen = yield* this.skillsSeenBy(host);
      seen.requireNoNamesake(skillNameFor(entry.definition.name), copy);
    }
  }

  /**
   * The earlier copy that a copy takes over from, where the disk takes the two paths for one. Throws if anything else
   * has the path in another letter case, so that neither of two commands overwrites the other's copy.
   */
  *formerSpelling(copy: Converted, earlierPaths: readonly string[]): Asking<string | null> {
    const planned = yield* this.#plannedPaths.caseClash(copy);
    const clash = planned ?? (yield* caseClashOnDisk(copy));
    if (!clash) return null;
    const isFree = !planned && !copy.items && (earlierPaths.includes(clash.taken) || this.abandoned.has(clash.taken));
    if (isFree) return clash.taken;
    throw new Failure(describeCaseClash(clash, copy.place, this.workspace));
  }

  /** Says which other file has a copy's name in the host, if one has. One of the two would hide the other. */
  clashOf(copy: Converted, { entry, earlierPaths = [] }: CommandToCopy, namesakes: readonly Entry[]): string | null {
    const others = namesakes.filter(({ real, path }) => real !== entry.real && !earlierPaths.includes(path));
    // `SeenSkills` has judged a skill's namesakes, and a copy may take over from a copy of the other kind.
    const isRival = ({ definition, generated }: Entry) =>
      Boolean(definition.isSkill) === Boolean(copy.items) ? !copy.items : !generated;
    const rival = this.#names.get(scopedName(copy)) ?? others.find(isRival);
    if (!rival) return null;
    const { title } = this.conversion.into;
    return `${rival.source} is there already as /${copy.newName}, and ${title} would run only one of it and ${copy.source}`;
  }

  /** Throws if an original lies where a copy goes, as links can make it. Not even --force may replace an original. */
  *requireNoOriginalAt({ path, source, items }: Converted, entry: Entry): Asking<void> {
    const info = yield* inspect(items ? dirname(path) : path);
    if (!info) return;
    const catalog = yield* this.conversion.catalogs.whole();
    const all = [entry, ...everyEntry(catalog)];
    const replaced = new Set([path, ...(items ?? []).map(({ name }) => `${dirname(path)}/${name}`)]);
    const isOriginal = (other: Entry) => other === entry || !(other.generated || replaced.has(other.path));
    const original = all.find((other) => isInside(info.real, other.real) && isOriginal(other));
    if (!original) return;
    if (items) throw new Failure(`the folder of ${source} holds the original ${original.source}`);
    throw new Failure(`${source} is the same file as the original ${original.source}`);
  }
}
