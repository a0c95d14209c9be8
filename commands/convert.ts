import { isAbsolute, relative, resolve } from "node:path";
import { answer } from "../adapters/answer.ts";
import { writeChange } from "../adapters/fs/write_changes.ts";
import { PathTaken, writeWhole } from "../adapters/fs/write_file.ts";
import { addSkillFolder, refreshSkillFolder, removeCopy } from "../adapters/fs/write_folder.ts";
import { checkForSignals, deferSignals } from "../adapters/process/exit.ts";
import { explainFailure, forStdout, note, print, printJson } from "../adapters/terminal/output.ts";
import { warn } from "../adapters/terminal/reporter.ts";
import { asFailure, EXIT, Failure, usageError } from "../core/base/failure.ts";
import { oneLine, shellQuote } from "../core/base/text.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { hostNamed } from "../core/cli/parse/settings.ts";
import type { ConversionPlan, Copy, Leftover, Orphan } from "../core/convert/conversion.ts";
import { hostsWithCopies } from "../core/convert/copies/earlier_copies.ts";
import { examine, isBehindLink } from "../core/convert/copies/existing_copy.ts";
import { isPath, nameIn } from "../core/convert/names.ts";
import { planConversion } from "../core/convert/plan_conversion.ts";
import { asIfWritten } from "../core/convert/skills/as_if_written.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import type { Host } from "../core/model/host.ts";
import { type Context, failsStrict } from "./pipeline/context.ts";

type Action = "write" | "keep" | "replace";

/** What was done about one copy, as `--json` gives it. */
interface CopyReport extends Pick<Copy, "name" | "source" | "original" | "losses" | "notes"> {
  readonly action: Action;
  readonly into: string;
}

interface WriteReport {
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

const ACTION_WIDTH = "replace ".length;

/** How `--check` describes each state of a copy that is not up to date. */
const DRIFT = {
  absent: "is missing",
  stale: "has drifted, because its original has changed",
  edited: "has drifted, because someone edited it",
  old: "has drifted, and is too old to tell whether someone edited it",
  foreign: "is not a copy that slash wrote",
};

/** How to settle what `--check` found, in ways that lose no file that someone wrote by hand. */
function adviceFor({ copies, orphans, stuck }: ConversionPlan): string[] {
  const states = new Set(copies.map(({ state }) => state));
  const edited = copies.filter(({ state }) => state === "edited" || state === "old");
  const advice: string[] = [];
  if (states.has("absent")) advice.push("to write the missing copies, run this again without --check");
  if (states.has("stale")) advice.push("to refresh the copies that nobody edited, run this again without --check");
  if (edited.length) {
    const names = edited.map(({ name }) => shellQuote(name));
    const only = states.has("foreign") ? `, naming only these commands: ${[...new Set(names)].join(" ")}` : "";
    advice.push(`to replace the copies and lose any edits, run this again with --force in place of --check${only}`);
  }
  if (states.has("foreign")) {
    advice.push("where a file is not a copy, rename it or the original, so that both are kept");
  }
  if (orphans.length) {
    advice.push(
      "where a copy has lost its original, restore the original, or run this with --prune in place of --check",
    );
  }
  if (stuck.length) advice.push("where an original is left out, mend it, or convert it with --live or --lossy");
  return advice;
}

/** Reports, for `--check`, each copy that is not as a conversion would leave it. Returns the exit status. */
function reportDrift(plan: ConversionPlan, json: boolean, context: Context): number {
  const drifted: { file: string; reason: string }[] = [];
  for (const { source, state, original } of plan.copies) {
    if (state !== "same") drifted.push({ file: source, reason: `${DRIFT[state]}; its original is ${original}` });
  }
  for (const { source, original } of plan.stuck) {
    drifted.push({ file: source, reason: `cannot be refreshed, because ${original} is left out` });
  }
  for (const { source } of plan.orphans) drifted.push({ file: source, reason: "has no original that converts" });

  for (const reason of plan.leftOut) warn(context, `not compared: ${reason}`);
  if (json) printJson(drifted);
  else print(drifted.map(({ file, reason }) => oneLine(`${file} ${reason}`)).join("\n"));
  for (const advice of adviceFor(plan)) note(advice);
  return drifted.length > 0 || plan.hasUnreadable || failsStrict(context) ? 1 : 0;
}

/** Throws unless the call may replace a file that is no copy. */
async function requireReplaceable(copy: Copy, force: boolean, context: Context): Promise<void> {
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
  else if (state !== "stale" && !force) throw new Failure(`${source} ${DRIFT[state]}; --force overwrites it`);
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
  // Someone may have edited the copy since the plan was made.
  const copy = plannedAction === "replace" ? { ...planned, ...await answer(examine(planned), context) } : planned;
  const action = await actionFor(copy, force, context);
  try {
    if (action !== "keep") putInPlace(copy);
    return action;
  } catch (error) {
    // Another convert may have written the same copy since the plan was made.
    if (error instanceof PathTaken && (await answer(examine(copy), context)).state === "same") return "keep";
    throw error;
  }
}

/** Writes each copy. One that cannot be written is left out, and does not stop the others. */
async function writeCopies(plan: ConversionPlan, force: boolean, context: Context): Promise<WriteReport> {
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
async function pruneOrphans(orphans: readonly Orphan[], context: Context): Promise<PruneReport> {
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

async function hostsToRefresh(user: boolean, context: Context): Promise<Host[]> {
  const hosts = await answer(hostsWithCopies(HOSTS, user, context.workspace), context);
  if (hosts.length) return hosts;
  const hasOwn = !user && (await answer(hostsWithCopies(HOSTS, true, context.workspace), context)).length > 0;
  const problem = `${user ? "you have no copies of your own" : "this project has no copies"} yet`;
  throw usageError(
    `${problem}; say which host to write for with --into HOST${hasOwn ? ", or refresh your own with --user" : ""}`,
  );
}

/** The hosts of `--into A,B`, each once, or else those that have copies. */
async function targetsOf(lists: readonly string[] | undefined, user: boolean, context: Context): Promise<Host[]> {
  const named = lists?.flatMap((list) => list.split(",")).map((id) => hostNamed(id.trim()));
  const hosts = new Set(named ?? await hostsToRefresh(user, context));
  // The folder that several agents share comes first, since an agent that sees a skill there needs no copy of its own.
  return [...hosts].sort((a, b) => Number(Boolean(b.isFormatOnly)) - Number(Boolean(a.isFormatOnly)));
}

function joinPlans(plans: readonly ConversionPlan[]): ConversionPlan {
  return {
    copies: plans.flatMap((plan) => plan.copies),
    leftOut: [...new Set(plans.flatMap((plan) => plan.leftOut))],
    needsTrust: plans.some((plan) => plan.needsTrust),
    hasUnreadable: plans.some((plan) => plan.hasUnreadable),
    seen: plans.flatMap((plan) => plan.seen),
    passedOver: [...new Set(plans.flatMap((plan) => plan.passedOver))],
    orphans: plans.flatMap((plan) => plan.orphans),
    superseded: plans.flatMap((plan) => plan.superseded),
    stuck: plans.flatMap((plan) => plan.stuck),
    away: plans.flatMap((plan) => plan.away),
  };
}

function isEmpty({ copies, leftOut, seen, passedOver, orphans, stuck, away }: ConversionPlan): boolean {
  return [copies, leftOut, seen, passedOver, orphans, stuck, away].every((list) => list.length === 0);
}

function describeCopy({ action, source, original }: Omit<Leftover, "path"> & { action: string }): string {
  return `${action.padEnd(ACTION_WIDTH)}${source}  from ${original}`;
}

/** `slash convert` writes commands in another host's format, and returns the exit status. */
export async function convert({ options, operands }: Call, context: Context): Promise<number> {
  const { into, user = false, lossy = false, live, force = false, prune = false, json = false } = options;
  const absolute = operands.find((operand) => isAbsolute(nameIn(operand)));
  if (absolute) {
    const spelling = shellQuote(`./${relative(context.workspace.cwd, absolute)}`);
    throw usageError(`"${absolute}" cannot be a name; a path starts with ./ or ../, as in ${spelling}`);
  }
  const names = operands.filter((operand) => !isPath(operand)).map(nameIn);
  const paths = operands.filter(isPath).map((path) => resolve(context.workspace.cwd, path));
  const targets = await targetsOf(into, user, context);
  const isRefresh = !into;
  const hasOtherTargets = isRefresh || targets.length > 1;
  const request = {
    hosts: HOSTS,
    from: context.hosts,
    names,
    paths,
    user,
    lossy,
    live,
    prune,
    force,
    isRefresh,
    hasOtherTargets,
  };
  const plans: ConversionPlan[] = [];
  const reports: WriteReport[] = [];
  // Each host's plan is made after the earlier hosts' copies are written, since it may see some of them.
  for (const target of targets) {
    const unwritten = options.check || context.dryRun ? plans.flatMap(({ copies }) => copies) : [];
    const planning = planConversion({ ...request, into: target }, context.workspace);
    const plan = await answer(asIfWritten(planning, unwritten), context);
    plans.push(plan);
    if (!options.check) reports.push(await writeCopies(plan, force, context));
  }
  const plan = joinPlans(plans);
  if (isEmpty(plan)) {
    const wanted = user ? "commands of yours" : "commands in this project";
    throw usageError(`nothing to convert: no other host has ${wanted}`);
  }
  for (const message of [...plan.seen, ...plan.away]) note(message);
  if (options.check) return reportDrift(plan, json, context);

  const copies = reports.flatMap((report) => report.copies);
  const leftOut = [...new Set(reports.flatMap((report) => report.leftOut))];
  const superseded = reports.flatMap((report) => report.superseded);
  const { removed, refusals } = await pruneOrphans([...superseded, ...prune ? plan.orphans : []], context);
  const lines = [...copies, ...removed.map((orphan) => ({ ...orphan, action: "remove" }))].map(describeCopy);
  if (json) printJson({ copies, leftOut, seen: plan.seen, removed: removed.map(({ source }) => source) });
  else print(forStdout(lines.join("\n")));
  for (const reason of plan.passedOver) note(`still no copy of ${reason}`);
  for (const reason of leftOut) explainFailure(`left out ${reason}`);
  for (const message of refusals) explainFailure(message);
  for (const { source } of prune ? [] : plan.orphans) {
    note(`${source} is a copy that has no original that converts; --prune removes it, if nobody edited it`);
  }
  const hasOnlyOrphans = !copies.length && !leftOut.length && !plan.seen.length;
  if (hasOnlyOrphans && !isRefresh && !prune) throw usageError("nothing to convert");
  if (plan.needsTrust) return EXIT.needsTrust;
  return leftOut.length > 0 || refusals.length > 0 || failsStrict(context) ? 1 : 0;
}
