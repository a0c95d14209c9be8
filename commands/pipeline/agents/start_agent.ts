import { join } from "node:path";
import type { AcpAgent } from "../../../adapters/acp/acp_agent.ts";
import { answer } from "../../../adapters/answer.ts";
import { makeScratch } from "../../../adapters/fs/scratch.ts";
import { type ProcessGroup, spawnGroup } from "../../../adapters/process/spawn_group.ts";
import { within } from "../../../adapters/process/time.ts";
import { findShell, which } from "../../../adapters/process/which.ts";
import { canRedraw } from "../../../adapters/terminal/output.ts";
import { type Destination, isKnownTarget, labelOf } from "../../../core/agents/destination.ts";
import type { Job } from "../../../core/agents/jobs.ts";
import { customLaunch, type LaunchMode, targetLaunch } from "../../../core/agents/launch.ts";
import { requireTrustToStart } from "../../../core/agents/project_settings.ts";
import { Failure } from "../../../core/base/failure.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import type { Launch, LaunchContext } from "../../../core/model/target.ts";
import { definedVariables } from "../../../core/workspace/workspace.ts";
import type { Context } from "../context.ts";

/** How to start a destination's program for a job. */
export function launchOf(destination: Destination, job: Job, mode: LaunchMode, launchContext: LaunchContext): Launch {
  if (isKnownTarget(destination)) return targetLaunch(destination, job, mode, launchContext);
  return customLaunch(findShell(), destination.line, job, launchContext.systemFile);
}

function programPath(program: string): string {
  const isPath = /[\\/]/.test(program);
  const path = isPath ? program : which(program);
  if (!path) throw new Failure(`${program} is not installed, or not on PATH`);
  return path;
}

async function askVersion(program: string, context: Context): Promise<string> {
  const seconds = context.timeout ?? LIMITS.agentStartSeconds;
  const timeoutError = () => new Failure(`${program} did not answer within ${seconds} s`);
  const { child, end } = spawnGroup(programPath(program), {
    args: ["--version"],
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  });
  return await within(new Response(child.stdout).text(), seconds, timeoutError).finally(end);
}

/** Whether the destination's own files define the job's agent as a subagent. */
export async function isForSubagent(destination: Destination, job: Job, context: Context): Promise<boolean> {
  const findAgent = HOSTS.find(({ id }) => id === destination.id)?.agent;
  if (!job.agent || !findAgent) return false;
  const definition = await answer(findAgent(job.agent, context.workspace), context);
  return Boolean(definition?.isSubagent);
}

/** Whether a headless agent's stderr passes through slash, to be kept clear of the spinner or searched for errors. */
export function readsStderr(destination: Destination): boolean {
  return canRedraw(Deno.stderr) || (isKnownTarget(destination) && destination.errorLine !== undefined);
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
  const { cwd, env } = context.workspace;
  const needsVersion = mode === "headless" && isKnownTarget(destination) && destination.asksVersion;
  const version = needsVersion ? await askVersion(destination.id, context) : "";
  const isSubagent = await isForSubagent(destination, job, context);

  const scratch = job.system ? makeScratch() : null;
  const systemFile = scratch ? join(scratch.path, "system.md") : "";
  if (job.system) Deno.writeTextFileSync(systemFile, job.system);

  const launch = launchOf(destination, job, mode, { systemFile, version, isSubagent, env });
  const [program, ...args] = launch.argv;
  const group = spawnGroup(programPath(program!), {
    args,
    cwd,
    // OpenCode takes its folder from PWD, which is out of date after -C.
    env: { ...definedVariables(launch.env), PWD: cwd },
    stdin: "piped",
    stdout: "piped",
    stderr: mode === "acp" || readsStderr(destination) ? "piped" : "inherit",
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
