import type { Entry } from "../core/catalog/entry.ts";
import { extendChain, unhandledFailure } from "../core/composition.ts";
import { LIMITS } from "../core/limits.ts";
import type { Request } from "../core/plan/plan.ts";
import type { Run } from "../core/plan/steps.ts";
import type { BlockResult, Performed } from "../core/render.ts";
import { boundaryOf } from "../core/world.ts";
import { type Context, warn } from "./context.ts";
import { runBlock } from "./shell.ts";
import { withSpinner } from "./spinner.ts";
import { note } from "./terminal.ts";

/** Runs blocks in order, up to `--jobs` at once. The first failure ends the others. */
export async function runBlocks(
  runs: readonly Run[],
  { ground, path, definition: { name } }: Entry,
  { input, piped }: Request,
  spend: (bytes: number) => void,
  context: Context,
): Promise<Performed["blocks"]> {
  const { world, timeout, jobs } = context;
  const chain = extendChain(context.chain, name, [path, ground.root, input, piped]);
  const stop = new AbortController();
  const cancel = () => stop.abort();
  context.signal?.addEventListener("abort", cancel, { signal: stop.signal });
  if (context.signal?.aborted) cancel();
  const trusted = [ground.owner, ...boundaryOf(world) ? [] : world.folders].filter(context.trusted);
  const job = {
    root: ground.root,
    outer: { chain, trusted },
    seconds: timeout ?? LIMITS.runSeconds,
    signal: stop.signal,
    spend,
  };
  const results = new Map<Run["block"], BlockResult>();
  const failures: unknown[] = [];
  const queue = runs.values();

  async function work(): Promise<void> {
    for (const run of queue) {
      if (failures.length) return;
      const { reports, ...result } = await withSpinner(run.block.command.raw, runBlock(run, job));
      for (const { kind, message } of reports) if (kind === "warning") warn(context, message);
      const failure = unhandledFailure(run.block, result.status, reports);
      if (failure) throw failure;
      for (const { kind, message } of reports) if (kind === "failure") note(`a block went on after this: ${message}`);
      results.set(run.block, result);
    }
  }

  const fail = (error: unknown) => (failures.push(error), cancel());
  await Promise.all(Array.from({ length: Math.min(jobs, runs.length) }, () => work().catch(fail)));
  cancel();
  if (failures.length) throw failures[0];
  return results;
}
