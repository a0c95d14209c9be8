import { LIMITS } from "../../../core/base/limits.ts";
import type { BlocksToRun } from "../../../core/expand/expand.ts";
import { unhandledFailure } from "../../../core/expand/inner_failure.ts";
import { type BlockResult, type Performed, promptBudget } from "../../../core/expand/render.ts";
import type { RunStep } from "../../../core/expand/steps.ts";
import { note } from "../../terminal/output.ts";
import { type Reporter, warn } from "../../terminal/reporter.ts";
import { withSpinner } from "../../terminal/spinner.ts";
import { runBlock, type ShellJob } from "./shell.ts";
import type { TimeLimits } from "../time.ts";

/** What running blocks needs of the call. */
export interface BlockSettings extends Reporter, TimeLimits {
  /** How many blocks may run at once. */
  readonly jobs: number;
  /** Whether `--trust` covers a project, given to this call or to the one whose shell block made it. */
  readonly trusted: (project: string) => boolean;
}

/** Runs one block, and passes on what the `slash` calls in it reported. A failure that it did not handle is thrown. */
async function runAndReport(run: RunStep, job: ShellJob, reporter: Reporter): Promise<BlockResult> {
  const { reports, ...result } = await withSpinner(run.block.command.raw, runBlock(run, job));
  for (const { kind, message } of reports) {
    if (kind === "warning") warn(reporter, message);
  }
  const failure = unhandledFailure(run.block, result.status, reports);
  if (failure) throw failure;
  for (const { kind, message } of reports) {
    if (kind === "failure") note(`a block went on after this: ${message}`);
  }
  return result;
}

/** Starts the blocks in order, up to `--jobs` at once. The first failure ends the others, and so does a cancellation. */
export async function runBlocks(blocks: BlocksToRun, settings: BlockSettings): Promise<Performed["blocks"]> {
  const { runs, root, programFolders, chain, projects, bytesLeft } = blocks;
  const stop = new AbortController();
  const job: ShellJob = {
    root,
    programFolders,
    parent: { chain, trusted: projects.filter(settings.trusted) },
    seconds: settings.timeout ?? LIMITS.runSeconds,
    signal: settings.signal ? AbortSignal.any([stop.signal, settings.signal]) : stop.signal,
    spend: promptBudget(bytesLeft),
  };

  const results = new Map<RunStep["block"], BlockResult>();
  // The workers share this iterator, so each block is taken by one of them.
  const queue = runs.values();
  async function work(): Promise<void> {
    try {
      for (const run of queue) {
        if (stop.signal.aborted) return;
        results.set(run.block, await runAndReport(run, job, settings));
      }
    } catch (error) {
      stop.abort(error);
    }
  }

  const workerCount = Math.min(settings.jobs, runs.length);
  await Promise.all(Array.from({ length: workerCount }, work));
  // A signal keeps the first reason that it was aborted for.
  stop.signal.throwIfAborted();
  return results;
}
