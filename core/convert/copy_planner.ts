import { dirname } from "node:path";
import { memoized } from "../base/collect.ts";
import { asFailure, EXIT, Failure } from "../base/failure.ts";
import { FILE_TOO_LARGE, LIMITS } from "../base/limits.ts";
import { type Asking, warn } from "../base/questions.ts";
import { byteLength } from "../base/text.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { inSavedForm } from "../workspace/saved_names.ts";
import { requireTrust } from "../workspace/trust.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";
import type { CommandToCopy, Conversion, Copy } from "./conversion.ts";
import { type CopyRecord, isLiveKind, isLossyKind, kindOf, textChecksum, withRecord } from "./copies/copy_comment.ts";
import { earlierCopies } from "./copies/earlier_copies.ts";
import {
  examineCopy,
  hasOtherFiles,
  hasRecord,
  isBehindLink,
  textToRecord,
  warnOfLeftovers,
} from "./copies/existing_copy.ts";
import { getsSkill, permitWrite } from "./destination.ts";
import type { Converted } from "./draft/convert_command.ts";
import { Drafts } from "./draft/drafts.ts";
import { withQualifiedName } from "./draft/qualified_name.ts";
import { HostCommands } from "./host_commands.ts";
import { formerNames, type NewNames, withNewDescription } from "./mentions.ts";
import { Obstacles } from "./obstacles.ts";
import { keyOf } from "./originals/choose_originals.ts";
import { ignoredOriginals, isIgnoredCopy, isPersonal } from "./originals/is_personal.ts";
import { CannotRead, sumOf } from "./skills/folder_item.ts";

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
  #ignoredOriginals: ReadonlySet<string> = new Set();
  readonly #obstacles: Obstacles;
  readonly #hostCommands: HostCommands;
  readonly #copiedAsCommands = memoized((user: boolean) => this.#readCommandCopies(user));

  constructor(
    private readonly conversion: Conversion,
    private readonly workspace: Workspace,
    /** The paths of the earlier copies whose originals are gone. */
    abandoned: ReadonlySet<string>,
    private readonly drafts = new Drafts(workspace),
    private readonly newNames?: NewNames,
  ) {
    this.#hostCommands = new HostCommands(conversion.into, conversion.catalogs, workspace);
    this.#obstacles = new Obstacles(conversion, abandoned, workspace);
  }

  *addAll(commands: readonly CommandToCopy[]): Asking<void> {
    this.#ignoredOriginals = yield* ignoredOriginals(commands);
    for (const command of commands) yield* this.#add(command);
  }

  *#add(command: CommandToCopy): Asking<void> {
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

  /** The originals whose copies are commands and are not live, each as its project and its path. */
  *#readCommandCopies(user: boolean): Asking<Set<string>> {
    const copies = yield* earlierCopies(this.conversion.into, user, this.conversion.catalogs);
    const commands = copies.filter(({ entry, record }) => !entry.definition.isSkill && !isLiveKind(record?.kind));
    return new Set(commands.map(({ root, source }) => `${root} ${source}`));
  }

  /** Whether the target sees the command as a skill already. If so, this notes where. */
  *#isSeen({ entry, root, isOptional }: CommandToCopy): Asking<boolean> {
    const { into } = this.conversion;
    const { name } = entry.definition;
    const seenAt = yield* (yield* this.#obstacles.skillsSeenBy(into)).find(entry, root);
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
    const draft = yield* this.drafts.of(entry, { ...conversion, live, staysLive, staysCommand }, root, newNames);
    const path = yield* inSavedForm(draft.path);
    const source = showPath(workspace, draft.place.trustScope, path);
    const converted = { ...draft, path, source, text: withNewDescription(draft.text, newNames) };
    if (converted.items && !isAlwaysSkill && (yield* this.#isSeen({ ...command, entry }))) return;
    if (command.staysIgnored && !(yield* isIgnoredCopy(converted))) return;
    if (this.#ignoredOriginals.has(entry.real) && (yield* isPersonal(command, converted, workspace))) {
      const reason = `git ignores ${original}, and would track its copy; name the command to copy it all the same`;
      return this.#leaveOut({ ...command, isOptional: true }, `/${name}: ${reason}`);
    }
    if (converted.items) yield* this.#obstacles.requireRoomForSkill(converted, entry);

    const formerPath = yield* this.#obstacles.formerSpelling(converted, earlierPaths);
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
    const existing = yield* examineCopy(copy);
    // An old copy was made with --lossy if it says what a lossy copy would.
    if (isRefused && existing.state !== "same") return this.#leaveOut(command, refusal);
    const isForeign = existing.state === "foreign";
    if (isForeign && isOptional) throw new Failure(`${copy.source} is there already and is not a copy`);
    const joinsFiles = existing.state === "absent" && (yield* hasOtherFiles(copy));
    if (isForeign || joinsFiles) yield* this.#obstacles.requireNoOriginalAt(converted, entry);
    if (joinsFiles && (yield* isBehindLink(copy, workspace.home))) {
      throw new Failure(`${dirname(copy.source)} is there already, behind a linked folder, and is not a copy`);
    }
    yield* warnOfLeftovers(copy);
    const { namesakes, switchedOff } = yield* this.#hostCommands.prospectsOf(copy);
    const found = this.#obstacles.clashOf(copy, command, namesakes);
    // A copy from before 0.3 passed the check beside a namesake. It gets no record, so that it goes on passing.
    const isTolerated = found && existing.state === "same" && !(yield* hasRecord(copy.path));
    if (isTolerated) yield* warn(`/${name}: ${found}`);
    const clash = isTolerated ? null : found;
    if (clash && isOptional) throw new Failure(clash);

    const isMisspelt = formerPath !== null && existing.state === "same";
    const state = clash ? "foreign" : isMisspelt ? "stale" : existing.state;
    const notes = copy.notes.concat(switchedOff ?? []);
    const unrecorded = state === "same" && !isTolerated ? yield* textToRecord(copy) : null;
    const movesFrom = earlierPaths.includes(copy.path) ? [] : earlierPaths;
    this.#claims.set(copy.path, entry);
    this.#obstacles.add(copy, { hasName: !clash });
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
}
