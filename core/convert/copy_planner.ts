import { dirname } from "node:path";
import { memoized } from "../base/collect.ts";
import { asFailure, EXIT, Failure } from "../base/failure.ts";
import { FILE_TOO_LARGE, LIMITS } from "../base/limits.ts";
import { isInside } from "../base/paths.ts";
import { type Asking, inspect, warn } from "../base/questions.ts";
import { byteLength } from "../base/text.ts";
import { type Catalog, everyEntry, readCatalog } from "../catalog/catalog.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { isSkillFile } from "../model/skill_format.ts";
import { inSavedForm } from "../workspace/saved_names.ts";
import { requireTrust } from "../workspace/trust.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";
import type { CommandToCopy, Conversion, Copy } from "./conversion.ts";
import { type CopyRecord, isLiveKind, isLossyKind, kindOf, textChecksum, withRecord } from "./copies/copy_comment.ts";
import { earlierCopies } from "./copies/earlier_copies.ts";
import {
  examine,
  hasOtherFiles,
  hasRecord,
  isBehindLink,
  textToRecord,
  warnOfLeftovers,
} from "./copies/existing_copy.ts";
import { getsSkill, permitWrite } from "./destination.ts";
import type { Converted } from "./draft/convert_command.ts";
import { draftCopy } from "./draft/draft_copy.ts";
import { withQualifiedName } from "./draft/qualified_name.ts";
import { HostCommands } from "./host_commands.ts";
import { formerNames, type NewNames, withNewDescription } from "./mentions.ts";
import { skillNameFor } from "./names.ts";
import { caseClashOnDisk, describeCaseClash, PlannedPaths } from "./new_path.ts";
import { keyOf } from "./originals/choose_originals.ts";
import { isPersonal } from "./originals/is_personal.ts";
import { CannotRead, sumOf } from "./skills/folder_item.ts";
import { SeenSkills } from "./skills/seen_skills.ts";

/** A copy in the folder of its original would be a part of the original, and would be copied again on every run. */
function requireOutsideOriginal({ path, source }: Converted, entry: Entry): void {
  const isInOwnFolder = isSkillFile(entry.path) &&
    isInside(dirname(entry.path), dirname(dirname(path)));
  if (isInOwnFolder) {
    throw new Failure(`${source} would lie in the skill's own folder; convert it from another project`);
  }
}

function* recordOf(
  { text, items, losses, isLive, newName }: Converted,
  { entry, batch }: CommandToCopy,
  into: Host,
): Asking<CopyRecord> {
  const files = new Map<string, string>();
  for (const item of items ?? []) {
    if (item.kind !== "folder") files.set(item.name, yield* sumOf(item));
  }
  return {
    host: into.id,
    kind: kindOf(Boolean(isLive), losses.length > 0),
    batch,
    formerNames: formerNames(entry, newName),
    sum: yield* textChecksum(text),
    files,
  };
}

/** The same for two commands, or two skills, that have one name in one project or at home. */
function scopedName({ place: { trustScope }, items, newName }: Converted): string {
  return [trustScope.kind, trustScope.root, Boolean(items), nameKey(newName)].join("\n");
}

/** Converts commands one by one, and collects their copies and the reasons why some have none. */
export class CopyPlanner {
  /** By path. */
  readonly copies = new Map<string, Copy>();
  readonly leftOut: string[] = [];
  readonly seen: string[] = [];
  readonly passedOver: string[] = [];
  /** What became of each command, by `keyOf`. */
  readonly outcomes = new Map<string, "served" | "left out">();
  needsTrust = false;
  hasUnreadable = false;
  /** The command that each path is for, even where that command is left out. */
  readonly #claims = new Map<string, Entry>();
  /** The copy that has each name, by `scopedName`. */
  readonly #names = new Map<string, Converted>();
  readonly #plannedPaths = new PlannedPaths();
  readonly #hostCommands: HostCommands;
  /** The commands of every host. They are read only for a skill, or when a file is in the way of a copy. */
  readonly #wholeCatalog = memoized<void, Catalog>(() => readCatalog(this.conversion.hosts, this.workspace));
  readonly #skillsSeenBy = memoized((host: Host) => this.#readSeenSkills(host));
  readonly #copiedAsCommands = memoized((user: boolean) => this.#readCommandCopies(user));

  constructor(
    private readonly conversion: Conversion,
    private readonly workspace: Workspace,
    /** The paths of the earlier copies whose originals are gone. */
    private readonly abandoned: ReadonlySet<string>,
    private readonly newNames?: NewNames,
  ) {
    this.#hostCommands = new HostCommands(conversion.into, conversion.hosts, workspace);
  }

  *add(command: CommandToCopy): Asking<void> {
    this.outcomes.set(keyOf(command.entry), "served");
    try {
      yield* this.#convert(command);
    } catch (error) {
      const { message, status } = asFailure(error);
      this.#leaveOut(command, `/${command.entry.definition.name}: ${message}`);
      if (command.isOptional) return;
      if (status === EXIT.needsTrust) this.needsTrust = true;
      // An original that cannot be read is in the catalog as a broken command.
      if (error instanceof CannotRead || message.includes("cannot be read:")) this.hasUnreadable = true;
    }
  }

  #leaveOut({ entry, isOptional }: CommandToCopy, message: string): void {
    this.outcomes.set(keyOf(entry), "left out");
    (isOptional ? this.passedOver : this.leftOut).push(message);
  }

  *#readSeenSkills(host: Host): Asking<SeenSkills> {
    return new SeenSkills(yield* this.#wholeCatalog(), host, this.workspace);
  }

  /** The originals whose copies are commands and are not live, each as its project and its path. */
  *#readCommandCopies(user: boolean): Asking<Set<string>> {
    const copies = yield* earlierCopies(this.conversion.into, user, this.workspace);
    const commands = copies.filter(({ entry, record }) => !entry.definition.isSkill && !isLiveKind(record?.kind));
    return new Set(commands.map(({ root, source }) => `${root} ${source}`));
  }

  *#requireNoNamesake(entry: Entry, copy: Converted): Asking<void> {
    const { hosts, into } = this.conversion;
    for (const host of hosts.filter((each) => each.dropsNamesakes && each !== into)) {
      const seen = yield* this.#skillsSeenBy(host);
      seen.requireNoNamesake(skillNameFor(entry.definition.name), copy);
    }
  }

  /** Whether the target sees the command as a skill already. If so, this notes where. */
  *#isSeen({ entry, root, isOptional }: CommandToCopy): Asking<boolean> {
    const { into } = this.conversion;
    const { name } = entry.definition;
    const seenAt = yield* (yield* this.#skillsSeenBy(into)).find(entry, root);
    if (seenAt && !isOptional) {
      this.seen.push(`/${name}: ${into.title} already sees this skill, at ${seenAt}, so nothing is copied`);
    }
    return seenAt !== null;
  }

  *#convert(command: CommandToCopy): Asking<void> {
    const { root, isNamed, earlierKind, earlierPaths = [], isOptional, isQualified } = command;
    const entry = isQualified ? withQualifiedName(command.entry) : command.entry;
    const { conversion, workspace, newNames } = this;
    const { into } = conversion;
    const { definition: { name, isSkill }, source: original, trustScope } = entry;
    // People call a copy by its name, so a skill whose copy is a command does not lose that command.
    const staysCommand = isSkill && !getsSkill(into, false) &&
      (yield* this.#copiedAsCommands(!root)).has(`${root} ${original}`);
    const isAlwaysSkill = getsSkill(into, Boolean(isSkill)) && !staysCommand;
    if (isAlwaysSkill && (yield* this.#isSeen({ ...command, entry }))) return;
    if (!root && trustScope.kind === "project") {
      yield* requireTrust(workspace, trustScope.owner, [`make ${original} a command of your own, which always runs`]);
    }
    const live = conversion.live || isLiveKind(earlierKind);
    // Only a call with --live makes a live copy exact again.
    const staysLive = isQualified || (live && !conversion.live && !isOptional);
    const draft = yield* draftCopy(entry, { ...conversion, live, staysLive, staysCommand, newNames }, root, workspace);
    const path = yield* inSavedForm(draft.path);
    const source = showPath(workspace, draft.place.trustScope, path);
    const converted = { ...draft, path, source, text: withNewDescription(draft.text, newNames) };
    if (converted.items && !isAlwaysSkill && (yield* this.#isSeen({ ...command, entry }))) return;
    if (yield* isPersonal(command, converted, workspace)) {
      const reason = `git ignores ${original}, and would track its copy; name the command to copy it all the same`;
      return this.#leaveOut({ ...command, isOptional: true }, `/${name}: ${reason}`);
    }
    if (converted.items) {
      requireOutsideOriginal(converted, entry);
      yield* this.#requireNoNamesake(entry, converted);
    }

    const formerPath = yield* this.#formerSpelling(converted, earlierPaths);
    const earlier = this.#claims.get(converted.path);
    if (earlier) {
      if (live && into.skillWriter && !isQualified) return yield* this.#convert({ ...command, isQualified: true });
      const owner = `/${earlier.definition.name} (${earlier.source})`;
      return this.#leaveOut(command, `/${name} (${original}): ${converted.source} is taken by ${owner}`);
    }
    if (!isOptional) this.#claims.set(converted.path, entry);
    const advice = `--lossy writes it anyway${converted.liveAdvice ?? ""}`;
    const refusal = `/${name} (${original}): ${converted.losses.join("; ")}; ${advice}`;
    const isRefused = converted.losses.length > 0 && !conversion.lossy && !isLossyKind(earlierKind);
    if (isRefused && earlierKind !== "unknown") return this.#leaveOut(command, refusal);

    yield* permitWrite(converted.path, converted.place, workspace);
    const record = yield* recordOf(converted, command, into);
    const copy = { ...converted, record, text: withRecord(converted.text, record) };
    if (byteLength(copy.text) > LIMITS.fileBytes) throw new Failure(`its copy ${FILE_TOO_LARGE}`);
    const existing = yield* examine(copy);
    // An old copy was made with --lossy if it says what a lossy copy would.
    if (isRefused && existing.state !== "same") return this.#leaveOut(command, refusal);
    const isForeign = existing.state === "foreign";
    if (isForeign && isOptional) throw new Failure(`${copy.source} is there already and is not a copy`);
    const joinsFiles = existing.state === "absent" && (yield* hasOtherFiles(copy));
    if (isForeign || joinsFiles) yield* this.#requireNoOriginalAt(converted, entry);
    if (joinsFiles && (yield* isBehindLink(copy, workspace.home))) {
      throw new Failure(`${dirname(copy.source)} is there already, behind a linked folder, and is not a copy`);
    }
    yield* warnOfLeftovers(copy);
    const { namesakes, switchedOff } = yield* this.#hostCommands.prospectsOf(copy);
    const found = this.#clashOf(copy, command, namesakes);
    // A copy from before 0.3 passed the check beside a namesake. It gets no record, so that it goes on passing.
    const isTolerated = found && existing.state === "same" && !(yield* hasRecord(copy.path));
    if (isTolerated) yield* warn(`/${name}: ${found}`);
    const clash = isTolerated ? null : found;
    if (clash && isOptional) throw new Failure(clash);
    if (!clash) this.#names.set(scopedName(copy), copy);

    const isMisspelt = formerPath !== null && existing.state === "same";
    const state = clash ? "foreign" : isMisspelt ? "stale" : existing.state;
    const notes = copy.notes.concat(switchedOff ?? []);
    const unrecorded = state === "same" && !isTolerated ? yield* textToRecord(copy) : null;
    const movesFrom = earlierPaths.includes(copy.path) ? [] : earlierPaths;
    this.#claims.set(copy.path, entry);
    this.#plannedPaths.add(copy);
    this.copies.set(copy.path, {
      ...copy,
      ...existing,
      state,
      notes,
      name,
      original,
      isNamed,
      clash,
      unrecorded,
      movesFrom,
      formerPath,
    });
  }

  /**
   * The earlier copy that a copy takes over from, where the disk takes the two paths for one. Throws if anything else
   * has the path in another letter case, so that neither of two commands overwrites the other's copy.
   */
  *#formerSpelling(copy: Converted, earlierPaths: readonly string[]): Asking<string | null> {
    const planned = yield* this.#plannedPaths.caseClash(copy);
    const clash = planned ?? (yield* caseClashOnDisk(copy));
    if (!clash) return null;
    const isFree = !planned && !copy.items && (earlierPaths.includes(clash.taken) || this.abandoned.has(clash.taken));
    if (isFree) return clash.taken;
    throw new Failure(describeCaseClash(clash, copy.place, this.workspace));
  }

  /** Says which other file has a copy's name in the host, if one has. One of the two would hide the other. */
  #clashOf(copy: Converted, { entry, earlierPaths = [] }: CommandToCopy, namesakes: readonly Entry[]): string | null {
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
  *#requireNoOriginalAt({ path, source, items }: Converted, entry: Entry): Asking<void> {
    const info = yield* inspect(items ? dirname(path) : path);
    if (!info) return;
    const catalog = yield* this.#wholeCatalog();
    const all = [entry, ...everyEntry(catalog)];
    const replaced = new Set([path, ...(items ?? []).map(({ name }) => `${dirname(path)}/${name}`)]);
    const isOriginal = (other: Entry) => other === entry || !(other.generated || replaced.has(other.path));
    const original = all.find((other) => isInside(info.real, other.real) && isOriginal(other));
    if (!original) return;
    if (items) throw new Failure(`the folder of ${source} holds the original ${original.source}`);
    throw new Failure(`${source} is the same file as the original ${original.source}`);
  }
}
