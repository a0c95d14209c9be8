import { join } from "node:path";
import type { AcpAgent } from "../../../adapters/acp/acp_agent.ts";
import { answer } from "../../../adapters/answer.ts";
import { makeScratch } from "../../../adapters/fs/scratch.ts";
import { programPath } from "../../../adapters/process/programs.ts";
import { type ProcessGroup, spawnGroup } from "../../../adapters/process/spawn_group.ts";
import { findShell } from "../../../adapters/process/which.ts";
import { canRedraw } from "../../../adapters/terminal/output.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { grantedAccess, NO_ACCESS, withoutUntrustedTools } from "../../../core/agents/access.ts";
import { type Destination, isKnownTarget, labelOf } from "../../../core/agents/destination.ts";
import { droppedRouting } from "../../../core/agents/dropped_routing.ts";
import { type Job, jobsOf } from "../../../core/agents/jobs.ts";
import {
  customInterface,
  customLaunch,
  DRY_RUN_FILES,
  formatLaunch,
  type JobFiles,
  type LaunchMode,
  targetLaunch,
} from "../../../core/agents/launch.ts";
import { requireTrustToStart } from "../../../core/agents/project_settings.ts";
import { TARGETS } from "../../../core/hosts/targets.ts";
import type { Result } from "../../../core/model/result.ts";
import type { Overrides } from "../../../core/model/routing.ts";
import type { Launch } from "../../../core/model/target.ts";
import { definedVariables } from "../../../core/workspace/workspace.ts";
import { type Context, requireNoWarnings } from "../context.ts";

/** The runs of an agent that a result calls for, with what the command may grant them. */
export async function jobsFor(result: Result, to: Destination, overrides: Overrides, context: Context): Promise<Job[]> {
  const hasNoTools = isKnownTarget(to) && to.hasNoTools;
  const access = hasNoTools ? NO_ACCESS : await answer(grantedAccess(result, context.workspace.cwd), context);
  const jobs = jobsOf(result, to, TARGETS, overrides, (message) => warn(context, message), access);
  requireNoWarnings(context);
  return jobs;
}

/** The same for an agent that is started for this result alone, once the project has any trust that the agent needs. */
export async function jobsToStart(result: Result, to: Destination, context: Context): Promise<Job[]> {
  // The user may trust the project at this question, and then the command's grants count.
  if (!context.dryRun) await answer(requireTrustToStart(to, context.workspace), context);
  if (isKnownTarget(to)) return await jobsFor(result, to, context, context);

  const jobs = await jobsFor(await answer(withoutUntrustedTools(result), context), to, context, context);
  const dropped = droppedRouting(to.line, result, TARGETS, context, jobs[0] ?? NO_ACCESS);
  if (dropped) warn(context, dropped);
  requireNoWarnings(context);
  return jobs;
}

/** How to start a destination's program for a job. */
export async function launchOf(
  destination: Destination,
  job: Job,
  mode: LaunchMode,
  files: JobFiles,
  context: Context,
): Promise<Launch> {
  const launchContext = { workspace: context.workspace, ...files, isDryRun: context.dryRun };
  if (isKnownTarget(destination)) return await answer(targetLaunch(destination, job, mode, launchContext), context);
  const launcher = mode === "interactive" ? customInterface : customLaunch;
  return launcher(findShell(), destination.line, job, launchContext);
}

/** The command line that a dry run shows for a job. */
export async function describeLaunch(to: Destination, job: Job, mode: LaunchMode, context: Context): Promise<string> {
  return formatLaunch(await launchOf(to, job, mode, DRY_RUN_FILES, context), to);
}

/** The variables to add to an agent's environment. An agent may go by PWD, which is out of date after -C. */
export function environmentOf({ env }: Launch, { workspace }: Context): Record<string, string> {
  return { ...definedVariables(env), PWD: workspace.cwd };
}

/** Whether a headless agent's stderr passes through slash, to be kept clear of the spinner or searched for errors. */
export function readsStderr({ isError }: Launch): boolean {
  return canRedraw(Deno.stderr) || isError !== undefined;
}

/** Keeps a destination from expanding the files and skills that a text happens to name. */
export async function escapeMentions(destination: Destination, text: string, context: Context): Promise<string> {
  if (!isKnownTarget(destination) || !destination.escapeMentions) return text;
  return await answer(destination.escapeMentions(text, context.workspace), context);
}

/** Starts an agent in the current folder, with its stdin and stdout piped. Over ACP, its stderr is piped too. */
export async function startAgent(
  destination: Destination,
  job: Job,
  mode: LaunchMode,
  context: Context,
): Promise<{ group: ProcessGroup; launch: Launch }> {
  await answer(requireTrustToStart(destination, context.workspace), context);
  const scratch = job.system ? makeScratch() : null;
  const systemFile = scratch ? join(scratch.path, "system.md") : "";
  if (job.system) Deno.writeTextFileSync(systemFile, job.system);

  const launch = await launchOf(destination, job, mode, { systemFile, promptFile: "" }, context);
  const [program, ...args] = launch.argv;
  const group = spawnGroup(programPath(program!), {
    args,
    cwd: context.workspace.cwd,
    env: environmentOf(launch, context),
    stdin: "piped",
    stdout: "piped",
    stderr: mode === "acp" || readsStderr(launch) ? "piped" : "inherit",
  });
  group.child.status.finally(() => scratch?.remove());
  return { group, launch };
}

/** Starts an agent, and connects to it over ACP. */
export async function connectAgent(destination: Destination, job: Job, context: Context): Promise<AcpAgent> {
  const acp = await import("../../../adapters/acp/acp_agent.ts");
  const { group } = await startAgent(destination, job, "acp", context);
  return await acp.AcpAgent.connect(group, labelOf(destination), context);
}
