import { permit } from "../core/ask.ts";
import { type Entry, identityOf } from "../core/catalog/entry.ts";
import type { Command } from "../core/command.ts";
import { Failure } from "../core/failure.ts";
import { LIMITS, PROMPT_TOO_LARGE } from "../core/limits.ts";
import { missingParameters } from "../core/plan/bind.ts";
import { type Body, plan, planBody, type Request } from "../core/plan/plan.ts";
import { readsOf, runsOf } from "../core/plan/steps.ts";
import { type Performed, render } from "../core/render.ts";
import type { Result } from "../core/result.ts";
import { signatureOf } from "../core/template/signature.ts";
import { oneLine } from "../core/text.ts";
import { answer } from "./answer.ts";
import { type Context, warn } from "./context.ts";

function budget(spent: number): (bytes: number) => void {
  return (bytes) => {
    if ((spent += bytes) > LIMITS.promptBytes) throw new Failure(PROMPT_TOO_LARGE);
  };
}

/** Asks for the required arguments that a call lacks. What stays unanswered is left for the plan to refuse. */
async function withMissingArguments(
  { definition: { name, hint } }: Entry,
  { template }: Command,
  request: Request,
  context: Context,
): Promise<Request> {
  const words = [...request.input.words];
  for (const parameter of missingParameters(signatureOf(template, hint), template, request)) {
    const label = oneLine(parameter.name) + (parameter.required ? "" : " (optional)");
    const value = await context.ask(`/${oneLine(name)} ${label}: `);
    if (value === null || (!value && parameter.required)) break;
    words.push(parameter.named ? `${parameter.name}=${value}` : value);
  }
  return { ...request, input: { ...request.input, words } };
}

/** Plans a template command, gets trust for it, performs the plan and renders the prompt. */
export async function expand(entry: Entry, command: Command, given: Request, context: Context): Promise<Result> {
  const request = await withMissingArguments(entry, command, given, context);
  const { world } = context;
  const { ground } = entry;
  const allow = async ({ privileges }: Body) =>
    privileges.length && await answer(permit(ground.owner, privileges), context);
  const spend = budget(request.piped?.length ?? 0);
  let planned = await answer(plan(entry, command, request, world), context);
  await allow(planned);

  const runs = runsOf(planned.pieces);
  let blocks: Performed["blocks"] = new Map();
  if (runs.length) {
    blocks = await (await import("./run_blocks.ts")).runBlocks(runs, entry, request, spend, context);
    // A block may have written the file that a reference names.
    planned = { ...planned, ...await answer(planBody(entry, command, request, world), context) };
    await allow(planned);
  }

  const reads = readsOf(planned.pieces.concat(planned.leftover));
  const contents = reads.length ? (await import("./read_contents.ts")).readContents(reads, spend) : new Map();
  for (const message of planned.warnings) warn(context, message);
  const outcome = render(planned, { blocks, contents }, (message) => warn(context, message));
  return {
    ...identityOf(entry),
    description: command.description ?? entry.definition.description,
    ...outcome,
    ...planned.routing,
  };
}
