import { basename, dirname } from "node:path";
import { memoized } from "../base/collect.ts";
import { asFailure, EXIT, Failure } from "../base/failure.ts";
import { FILE_TOO_LARGE, LIMITS } from "../base/limits.ts";
import { isInside } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { byteLength } from "../base/text.ts";
import { type Catalog, everyEntry, readCatalog } from "../catalog/catalog.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { SKILL_FILE_NAME } from "../model/skill_format.ts";
import { requireTrust } from "../workspace/trust.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Conversion, Copy } from "./conversion.ts";
import { type CopyRecord, textChecksum, withRecord } from "./copies/copy_comment.ts";
import { examine, warnOfEarlierLeaks } from "./copies/existing_copy.ts";
import { getsSkill, permitWrite } from "./destination.ts";
import type { Converted } from "./draft/convert_command.ts";
import { draftCopy } from "./draft/draft_copy.ts";
import { skillNameFor } from "./names.ts";
import { CannotRead, sumOf } from "./skills/folder_item.ts";
import { SeenSkills } from "./skills/seen_skills.ts";

/** A command to convert, and the project that its copy goes in, which is null for the user's own folder. */
export interface CommandToCopy {
  readonly entry: Entry;
  readonly root: string | null;
  readonly isNamed: boolean;
}

/** A copy in the folder of its original would be a part of the original, and would be copied again on every run. */
function requireOutsideOriginal({ path, source }: Converted, entry: Entry): void {
  const isInOwnFolder = basename(entry.path) === SKILL_FILE_NAME &&
    isInside(dirname(entry.path), dirname(dirname(path)));
  if (isInOwnFolder) {
    throw new Failure(`${source} would lie in the skill's own folder; convert it from another project`);
  }
}

function* recordOf({ text, items, losses, isLive }: Converted, into: Host): Asking<CopyRecord> {
  const files = new Map<string, string>();
  for (const item of items ?? []) {
    if (item.kind !== "folder") files.set(item.name, yield* sumOf(item));
  }
  const kind = isLive ? "live" : losses.length ? "lossy" : "exact";
  return { host: into.id, kind, sum: yield* textChecksum(text), files };
}

/** Converts commands one by one, and collects their copies and the reasons why some have none. */
export class CopyPlanner {
  /** By path. */
  readonly copies = new Map<string, Copy>();
  readonly leftOut: string[] = [];
  readonly seen: string[] = [];
  needsTrust = false;
  hasUnreadable = false;
  /** The command that each path is for, even where that command is left out. */
  readonly #claims = new Map<string, Entry>();
  /** The commands of every host. They are read only for a skill, or when a file is in the way of a copy. */
  readonly #wholeCatalog = memoized<void, Catalog>(() => readCatalog(this.conversion.hosts, this.workspace));
  readonly #skillsSeenBy = memoized((host: Host) => this.#readSeenSkills(host));

  constructor(private readonly conversion: Conversion, private readonly workspace: Workspace) {}

  *add(command: CommandToCopy): Asking<void> {
    try {
      yield* this.#convert(command);
    } catch (error) {
      const { message, status } = asFailure(error);
      this.leftOut.push(`/${command.entry.definition.name}: ${message}`);
      if (status === EXIT.needsTrust) this.needsTrust = true;
      // An original that cannot be read is in the catalog as a broken command.
      if (error instanceof CannotRead || message.includes("cannot be read:")) this.hasUnreadable = true;
    }
  }

  *#readSeenSkills(host: Host): Asking<SeenSkills> {
    return new SeenSkills(yield* this.#wholeCatalog(), host, this.workspace);
  }

  *#requireNoNamesake(entry: Entry, copy: Converted): Asking<void> {
    const { hosts, into } = this.conversion;
    for (const host of hosts.filter((each) => each.dropsNamesakes && each !== into)) {
      const seen = yield* this.#skillsSeenBy(host);
      seen.requireNoNamesake(skillNameFor(entry.definition.name), copy);
    }
  }

  /** Whether the target sees the command as a skill already. If so, this notes where. */
  *#isSeen(entry: Entry, root: string | null): Asking<boolean> {
    const { into } = this.conversion;
    const { name } = entry.definition;
    const seenAt = yield* (yield* this.#skillsSeenBy(into)).find(entry, root);
    if (seenAt) this.seen.push(`/${name}: ${into.title} already sees this skill, at ${seenAt}, so nothing is copied`);
    return seenAt !== null;
  }

  *#convert({ entry, root, isNamed }: CommandToCopy): Asking<void> {
    const { conversion, workspace } = this;
    const { into, lossy } = conversion;
    const { definition: { name, isSkill }, source: original, trustScope } = entry;
    const isAlwaysSkill = getsSkill(into, Boolean(isSkill));
    if (isAlwaysSkill && (yield* this.#isSeen(entry, root))) return;
    if (!root && trustScope.kind === "project") {
      yield* requireTrust(workspace, trustScope.owner, [`make ${original} a command of your own, which always runs`]);
    }
    const converted = yield* draftCopy(entry, conversion, root, workspace);
    if (converted.items) {
      if (!isAlwaysSkill && (yield* this.#isSeen(entry, root))) return;
      requireOutsideOriginal(converted, entry);
      yield* this.#requireNoNamesake(entry, converted);
    }

    const earlier = this.#claims.get(converted.path);
    if (earlier) {
      const owner = `/${earlier.definition.name} (${earlier.source})`;
      this.leftOut.push(`/${name} (${original}): ${converted.source} is taken by ${owner}`);
      return;
    }
    this.#claims.set(converted.path, entry);
    if (converted.losses.length && !lossy) {
      const advice = `--lossy writes it anyway${converted.liveAdvice ?? ""}`;
      this.leftOut.push(`/${name} (${original}): ${converted.losses.join("; ")}; ${advice}`);
      return;
    }

    yield* permitWrite(converted.path, converted.place, workspace);
    const record = yield* recordOf(converted, into);
    const copy = { ...converted, record, text: withRecord(converted.text, record) };
    if (byteLength(copy.text) > LIMITS.fileBytes) throw new Failure(`its copy ${FILE_TOO_LARGE}`);
    const existing = yield* examine(copy);
    if (existing.state === "foreign") yield* this.#requireNoOriginalAt(converted, entry);
    yield* warnOfEarlierLeaks(copy);
    this.copies.set(copy.path, { ...copy, ...existing, name, original, isNamed });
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
