import { answer } from "../../adapters/answer.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import { Failure } from "../../core/base/failure.ts";
import { LIMITS, PROMPT_TOO_LARGE } from "../../core/base/limits.ts";
import { actionsNeedingTrust, type ExpandRequest, plan, planBody, type PlannedBody } from "../../core/expand/plan.ts";
import { type Performed, render } from "../../core/expand/render.ts";
import { askForMissingArguments } from "../../core/expand/required_arguments.ts";
import { readsOf, runsOf } from "../../core/expand/steps.ts";
import type { Command } from "../../core/model/command.ts";
import { type Entry, identityOf } from "../../core/model/entry.ts";
import { type AgentNeeds, FOR_AGENT, type Result } from "../../core/model/result.ts";
import { requireTrust } from "../../core/workspace/trust.ts";
import type { Context } from "./context.ts";

/** A command that is ready to be called. */
export type Callable = (request: ExpandRequest) => Promise<Result>;

/** Returns a function that counts bytes towards the prompt's limit, and throws past it. */
function promptBudget(alreadySpent: number): (bytes: number) => void {
  let spent = alreadySpent;
  return (bytes) => {
    spent += bytes;
    if (spent > LIMITS.promptBytes) throw new Failure(PROMPT_TOO_LARGE);
  };
}

/** Plans a template command, gets trust for it, performs the plan and renders the prompt. */
async function expand(entry: Entry, command: Command, given: ExpandRequest, context: Context): Promise<Result> {
  const { workspace, dryRun } = context;
  const request = await answer(askForMissingArguments(entry, command, given), context);
  const spend = promptBudget(request.piped?.length ?? 0);
  const getTrust = (body: PlannedBody) =>
    answer(requireTrust(workspace, entry.trustScope.owner, actionsNeedingTrust(body, dryRun)), context);

  let planned = await answer(plan(entry, command, request, workspace), context);
  await getTrust(planned);

  const runs = dryRun ? [] : runsOf(planned.pieces);
  let blocks: Performed["blocks"] = new Map();
  if (runs.length) {
    const { runBlocks } = await import("./run_blocks.ts");
    blocks = await runBlocks(runs, entry, request, spend, context);
    // A block may have written the file that a reference names, so the references are planned again.
    planned = { ...planned, ...await answer(planBody(entry, command, request, workspace), context) };
    await getTrust(planned);
  }

  const reads = readsOf(planned.pieces.concat(planned.leftover));
  let contents: Performed["contents"] = new Map();
  if (reads.length) contents = (await import("../../adapters/fs/read_contents.ts")).readContents(reads, spend);

  for (const message of planned.warnings) warn(context, message);
  const outcome = render(planned, { blocks, contents }, (message) => warn(context, message));
  const description = command.description ?? entry.definition.description;
  const needs: AgentNeeds = {
    trustScope: entry.trustScope,
    allowedTools: command.allowedTools ?? [],
    skillFolder: command.skillFolder ?? null,
    variant: planned.routing.model ? null : command.variant ?? null,
  };
  return { ...identityOf(entry), description, ...outcome, ...planned.routing, [FOR_AGENT]: needs };
}

/** Parses a command file's template, ready for a call. */
export async function openEntry(entry: Entry, context: Context): Promise<Callable> {
  const command = await answer(entry.definition.open(), context);
  return (request) => expand(entry, command, request, context);
}
