import { answerLoop } from "../../adapters/answer.ts";
import { explainFailure, forStdout, note, print, printJson } from "../../adapters/terminal/output.ts";
import { collect } from "../../core/base/collect.ts";
import { EXIT, usageError } from "../../core/base/failure.ts";
import { resolvePath } from "../../core/base/paths.ts";
import type { Asking } from "../../core/base/questions.ts";
import { oneLine } from "../../core/base/text.ts";
import { absolutePath } from "../../core/catalog/find_command.ts";
import type { Call } from "../../core/cli/parse/parse_call.ts";
import { hostNamed } from "../../core/cli/parse/settings.ts";
import { Catalogs } from "../../core/convert/catalogs.ts";
import type { ConversionPlan, Leftover } from "../../core/convert/conversion.ts";
import { hostsWithCopies } from "../../core/convert/copies/earlier_copies.ts";
import { isPath, nameIn } from "../../core/convert/names.ts";
import { planConversion } from "../../core/convert/plan_conversion.ts";
import { asIfWritten } from "../../core/convert/skills/as_if_written.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import type { Host } from "../../core/model/host.ts";
import { pluginNameOf } from "../../core/model/origin.ts";
import type { Workspace } from "../../core/workspace/workspace.ts";
import { type Context, failsStrict } from "../pipeline/context.ts";
import { noteHiddenCommand } from "../pipeline/hidden_command.ts";
import { reportDrift } from "./report_drift.ts";
import { pruneOrphans, writeCopies, type WriteReport } from "./write_copies.ts";

const ACTION_WIDTH = "replace ".length;

/** What has been read of the files. Several steps share that, until one of them has something to write. */
interface Reading {
  readonly loop: ReturnType<typeof answerLoop>;
  readonly catalogs: Catalogs;
}

function freshReading(context: Context): Reading {
  return { loop: answerLoop(context), catalogs: new Catalogs(HOSTS, context.workspace) };
}

/** A path from the top of the disk may reach the project through a link, and a copy must name its original from within. */
function* pathIn(operand: string, workspace: Workspace): Asking<string> {
  const path = resolvePath(workspace.cwd, operand, workspace.home);
  return operand.startsWith(".") ? path : yield* absolutePath(path, workspace);
}

async function hostsToRefresh(user: boolean, { loop, catalogs }: Reading): Promise<Host[]> {
  const hosts = await loop(hostsWithCopies(HOSTS, user, catalogs));
  if (hosts.length) return hosts;
  const hasOwn = !user && (await loop(hostsWithCopies(HOSTS, true, catalogs))).length > 0;
  const problem = `${user ? "you have no copies of your own" : "this project has no copies"} yet`;
  throw usageError(
    `${problem}; say which host to write for with --into HOST${hasOwn ? ", or refresh your own with --user" : ""}`,
  );
}

/** The hosts of `--into A,B`, each once, or else those that have copies. */
async function targetsOf(lists: readonly string[] | undefined, user: boolean, reading: Reading): Promise<Host[]> {
  const named = lists?.flatMap((list) => list.split(",")).map((id) => hostNamed(id.trim()));
  const hosts = new Set(named ?? await hostsToRefresh(user, reading));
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

/** For a call that finds nothing to convert, the end of a message that names the plugins which it passed over. */
async function adviceOnPlugins(targets: readonly Host[], { loop, catalogs }: Reading): Promise<string> {
  const { entries } = await loop(catalogs.whole());
  const ofOthers = entries.filter(({ host }) => targets.some((target) => target !== host));
  const plugins = new Set(ofOthers.flatMap(({ origin }) => pluginNameOf(origin) ?? []));
  return plugins.size ? `; a plugin is converted only if you name it: ${oneLine([...plugins].join(" "), 200)}` : "";
}

type Outcome = Omit<Leftover, "path"> & { readonly action: string };

function describeCopy({ action, source, original }: Outcome): string {
  return `${action.padEnd(ACTION_WIDTH)}${source}  from ${original}`;
}

/** On a terminal the unchanged copies share one line, so that the changes stay in view. A script gets a line for each. */
function describeCopies(outcomes: readonly Outcome[]): string[] {
  const changed = outcomes.filter(({ action }) => action !== "keep");
  const kept = outcomes.length - changed.length;
  if (kept < 2 || !Deno.stdout.isTerminal()) return outcomes.map(describeCopy);
  return [...changed.map(describeCopy), `${"keep".padEnd(ACTION_WIDTH)}${kept} copies that are up to date`];
}

/** `slash convert` writes commands in another host's format, and returns the exit status. */
export async function convert(call: Call, context: Context): Promise<number> {
  const { options, operands } = call;
  const { into, user = false, lossy = false, live, force = false, prune = false, json = false } = options;
  let reading = freshReading(context);
  // The search for a hidden command reads the same files as the conversion.
  await reading.loop(noteHiddenCommand(call, context));
  if (options.to && !into) throw usageError("--to starts an agent; to write copies for one, use --into");
  const names = operands.filter((operand) => !isPath(operand)).map(nameIn);
  const paths = await reading.loop(collect(operands.filter(isPath), (path) => pathIn(path, context.workspace)));
  const targets = await targetsOf(into, user, reading);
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
    const planning = planConversion({ ...request, into: target }, context.workspace, reading.catalogs);
    const plan = await reading.loop(asIfWritten(planning, unwritten));
    plans.push(plan);
    if (!options.check) reports.push(await writeCopies(plan, force, context));
    if (plan.copies.some(({ state, unrecorded }) => state !== "same" || unrecorded)) reading = freshReading(context);
  }
  const plan = joinPlans(plans);
  if (isEmpty(plan)) {
    const wanted = user ? "commands of yours" : "commands in this project";
    const advice = await adviceOnPlugins(targets, reading);
    throw usageError(`nothing to convert: no other host has ${wanted}${advice}`);
  }
  for (const message of [...plan.seen, ...plan.away]) note(message);
  if (options.check) return reportDrift(plan, json, context);

  const copies = reports.flatMap((report) => report.copies);
  const leftOut = [...new Set(reports.flatMap((report) => report.leftOut))];
  const superseded = reports.flatMap((report) => report.superseded);
  const { removed, refusals } = await pruneOrphans([...superseded, ...prune ? plan.orphans : []], context);
  const lines = describeCopies([...copies, ...removed.map((orphan) => ({ ...orphan, action: "remove" }))]);
  if (json) printJson({ copies, leftOut, seen: plan.seen, removed: removed.map(({ source }) => source) });
  else print(forStdout(lines.join("\n")));
  for (const reason of plan.passedOver) note(`still no copy of ${reason}`);
  for (const reason of leftOut) explainFailure(`left out ${reason}`);
  for (const message of refusals) explainFailure(message);
  for (const { source, original } of prune ? [] : plan.orphans) {
    note(
      `${source} is a copy that has no original that converts (it was made from ${original}); --prune removes it, if nobody edited it`,
    );
  }
  const hasOnlyOrphans = !copies.length && !leftOut.length && !plan.seen.length;
  if (hasOnlyOrphans && !isRefresh && !prune) throw usageError("nothing to convert");
  if (plan.needsTrust) return EXIT.needsTrust;
  return leftOut.length > 0 || refusals.length > 0 || failsStrict(context) ? 1 : 0;
}
