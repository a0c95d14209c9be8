import { runBlock } from "../../adapters/process/shell.ts";
import { note } from "../../adapters/terminal/output.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import { withSpinner } from "../../adapters/terminal/spinner.ts";
import { LIMITS } from "../../core/base/limits.ts";
import { extendChain } from "../../core/expand/call_chain.ts";
import { unhandledFailure } from "../../core/expand/inner_failure.ts";
import type { ExpandRequest } from "../../core/expand/plan.ts";
import type { BlockResult, Performed } from "../../core/expand/render.ts";
import type { RunStep } from "../../core/expand/steps.ts";
import type { Entry } from "../../core/model/entry.ts";
import { trustBoundary } from "../../core/workspace/workspace.ts";
import type { Context } from "./context.ts";

/** Runs blocks in order, up to `--jobs` at once. The first failure ends the others. */
export async function runBlocks(
  runs: readonly RunStep[],
  { trustScope, path, definition: { name } }: Entry,
  { input, piped }: ExpandRequest,
  spend: (bytes: number) => void,
  context: Context,
): Promise<Performed["blocks"]> {
  const { workspace, timeout, jobs } = context;
  const chain = extendChain(context.chain, name, [path, trustScope.root, input, piped]);
  const stop = new AbortController();
  const cancel = () => stop.abort();
  context.signal?.addEventListener("abort", cancel, { signal: stop.signal });
  if (context.signal?.aborted) cancel();
  const trusted = [trustScope.owner, ...trustBoundary(workspace) ? [] : workspace.folders].filter(context.trusted);
  const job = {
    root: trustScope.root,
    outer: { chain, trusted },
    seconds: timeout ?? LIMITS.runSeconds,
    signal: stop.signal,
    spend,
  };
  const results = new Map<RunStep["block"], BlockResult>();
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
