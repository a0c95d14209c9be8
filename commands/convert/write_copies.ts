import { answer } from "../../adapters/answer.ts";
import { writeChange } from "../../adapters/fs/write_changes.ts";
import { PathTaken, respell, writeWhole } from "../../adapters/fs/write_file.ts";
import { addSkillFolder, refreshSkillFolder, removeCopy } from "../../adapters/fs/write_folder.ts";
import { checkForSignals, deferSignals } from "../../adapters/process/exit.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import { asFailure, Failure } from "../../core/base/failure.ts";
import type { ConversionPlan, Copy, Leftover, Orphan } from "../../core/convert/conversion.ts";
import { examineCopy, isBehindLink } from "../../core/convert/copies/existing_copy.ts";
import type { Context } from "../pipeline/context.ts";
import { describeDrift } from "./report_drift.ts";

type Action = "write" | "keep" | "replace";

/** What was done about one copy, as `--json` gives it. */
interface CopyReport extends Pick<Copy, "name" | "source" | "original" | "losses" | "notes"> {
  readonly action: Action;
  readonly into: string;
}

export interface WriteReport {
  readonly copies: readonly CopyReport[];
  readonly leftOut: readonly string[];
  /** The earlier copies that those in `copies` take the place of, at other paths. */
  readonly superseded: readonly Orphan[];
}

interface PruneReport {
  readonly removed: readonly Leftover[];
  /** A message for each orphan that could not be removed. */
  readonly refusals: readonly string[];
}

/** Throws unless the call may replace a file that is no copy. */
async function requireReplaceable(copy: Copy, force: boolean, context: Context): Promise<void> {
  if (copy.clash) throw new Failure(`${copy.clash}; rename or remove one of the commands`);
  const problem = `${copy.source} is there already and is not a copy`;
  if (await answer(isBehindLink(copy, context.workspace.home), context)) {
    throw new Failure(`${problem}; it lies behind a linked folder, so not even --force replaces it`);
  }
  if (!force || !copy.isNamed) {
    throw new Failure(`${problem}; rename it to keep it, since --force with the command's name would lose it`);
  }
}

/** Decides what to do about a copy. Throws if a file is in the way and may not be replaced. */
async function actionFor(copy: Copy, force: boolean, context: Context): Promise<Action> {
  const { state, source } = copy;
  if (state === "absent") return "write";
  if (state === "same") return "keep";
  if (state === "foreign") await requireReplaceable(copy, force, context);
  else if (state !== "stale" && !force) {
    throw new Failure(
      `${source} ${
        describeDrift(state, copy)
      }; --force overwrites it, so first make any edit that you need in ${copy.original}`,
    );
  }
  return "replace";
}

function putInPlace({ path, text, items, state, outgoing }: Copy): void {
  if (!items) writeWhole(path, text, { replace: state !== "absent" });
  else if (state === "absent" && !outgoing) addSkillFolder({ path, text, items });
  else refreshSkillFolder({ path, text, items }, outgoing);
}

/** Puts a copy in place, and says what was done. */
async function writeCopy(planned: Copy, force: boolean, context: Context): Promise<Action> {
  const plannedAction = await actionFor(planned, force, context);
  if (plannedAction === "keep") {
    const { path, unrecorded, text } = planned;
    if (unrecorded !== null && !context.dryRun) await writeChange({ path, before: unrecorded, after: text });
    return plannedAction;
  }
  for (const message of [...planned.losses, ...planned.notes]) warn(context, `/${planned.name}: ${message}`);
  if (context.dryRun) return plannedAction;
  // An interrupt ends the conversion here, between two files, and never in the middle of one.
  deferSignals();
  await checkForSignals();
  if (planned.formerPath) respell(planned.formerPath, planned.path);
  // Someone may have edited the copy since the plan was made.
  const copy = plannedAction === "replace" ? { ...planned, ...await answer(examineCopy(planned), context) } : planned;
  const action = await actionFor(copy, force, context);
  try {
    if (action !== "keep") putInPlace(copy);
    return action;
  } catch (error) {
    // Another convert may have written the same copy since the plan was made.
    if (error instanceof PathTaken && (await answer(examineCopy(copy), context)).state === "same") return "keep";
    throw error;
  }
}

/** Writes each copy. One that cannot be written is left out, and does not stop the others. */
export async function writeCopies(plan: ConversionPlan, force: boolean, context: Context): Promise<WriteReport> {
  const copies: CopyReport[] = [];
  const leftOut = [...plan.leftOut];
  const superseded: Orphan[] = [];
  for (const copy of plan.copies) {
    const { name, source, original, losses, notes, record } = copy;
    try {
      const earlier = plan.superseded.filter(({ path }) => copy.movesFrom.includes(path));
      for (const { removal } of earlier) {
        if (!(removal instanceof Failure)) continue;
        const advice = force ? "" : "; remove it, or add --force";
        throw new Failure(`its copy cannot move to ${source}: ${removal.message}${advice}`);
      }
      const action = await writeCopy(copy, force, context);
      superseded.push(...earlier);
      copies.push({ action, name, into: record.host, source, original, losses, notes });
    } catch (error) {
      leftOut.push(`/${name}: ${asFailure(error).message}`);
    }
  }
  return { copies, leftOut, superseded };
}

/** Removes those of the earlier copies that may be removed. */
export async function pruneOrphans(orphans: readonly Orphan[], context: Context): Promise<PruneReport> {
  const removed: Leftover[] = [];
  const refusals: string[] = [];
  for (const { removal, ...orphan } of orphans) {
    try {
      if (removal instanceof Failure) throw removal;
      deferSignals();
      await checkForSignals();
      if (!context.dryRun) removeCopy(removal);
      removed.push(orphan);
    } catch (error) {
      refusals.push(asFailure(error).message);
    }
  }
  return { removed, refusals };
}
