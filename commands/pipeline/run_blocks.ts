import { answer } from "../../adapters/answer.ts";
import { runBlock, type ShellJob } from "../../adapters/process/shell.ts";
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

/** The projects whose trust is passed on to the `slash` calls in a command's blocks. */
function inheritedTrust({ trustScope }: Entry, { workspace, trusted }: Context): string[] {
  // Outside a repository, each folder above the current one is a project of its own.
  const nearbyProjects = trustBoundary(workspace) ? [] : workspace.folders;
  return [trustScope.owner, ...nearbyProjects].filter(trusted);
}

/** Runs one block, and passes on what the `slash` calls in it reported. A failure that it did not handle is thrown. */
async function runAndReport(run: RunStep, job: ShellJob, context: Context): Promise<BlockResult> {
  const { reports, ...result } = await withSpinner(run.block.command.raw, runBlock(run, job));
  for (const { kind, message } of reports) {
    if (kind === "warning") warn(context, message);
  }
  const failure = unhandledFailure(run.block, result.status, reports);
  if (failure) throw failure;
  for (const { kind, message } of reports) {
    if (kind === "failure") note(`a block went on after this: ${message}`);
  }
  return result;
}

/** Starts the blocks in order, up to `--jobs` at once. After a failure it calls `cancel`, waits for the rest and throws. */
async function runAll(
  runs: readonly RunStep[],
  job: ShellJob,
  cancel: () => void,
  context: Context,
): Promise<Performed["blocks"]> {
  const results = new Map<RunStep["block"], BlockResult>();
  const failures: unknown[] = [];
  // The workers share this iterator, so each block is taken by one of them.
  const queue = runs.values();

  async function work(): Promise<void> {
    try {
      for (const run of queue) {
        if (failures.length) return;
        results.set(run.block, await runAndReport(run, job, context));
      }
    } catch (error) {
      failures.push(error);
      cancel();
    }
  }

  const workerCount = Math.min(context.jobs, runs.length);
  await Promise.all(Array.from({ length: workerCount }, work));
  if (failures.length) throw failures[0];
  return results;
}

/** Runs the shell blocks of a command. The first failure ends the others, and so does cancelling the call. */
export async function runBlocks(
  runs: readonly RunStep[],
  entry: Entry,
  { input, piped }: ExpandRequest,
  spend: (bytes: number) => void,
  context: Context,
): Promise<Performed["blocks"]> {
  const { root } = entry.trustScope;
  const chain = extendChain(context.chain, entry.definition.name, [entry.path, root, input, piped]);
  const findFolders = entry.host.programFolders?.(entry.origin, context.workspace);
  const programFolders = findFolders ? await answer(findFolders, context) : [];
  const stop = new AbortController();
  const cancel = () => stop.abort();
  context.signal?.addEventListener("abort", cancel, { signal: stop.signal });
  if (context.signal?.aborted) cancel();
  const job = {
    root,
    programFolders,
    parent: { chain, trusted: inheritedTrust(entry, context) },
    seconds: context.timeout ?? LIMITS.runSeconds,
    signal: stop.signal,
    spend,
  };
  try {
    return await runAll(runs, job, cancel, context);
  } finally {
    // This also removes the listener from the caller's signal.
    cancel();
  }
}
