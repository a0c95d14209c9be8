import { join } from "node:path";
import type { AcpAgent } from "../../../adapters/acp/connection.ts";
import { answer } from "../../../adapters/answer.ts";
import { makeScratch } from "../../../adapters/fs/scratch.ts";
import { type Group, spawnGroup } from "../../../adapters/process/spawn_group.ts";
import { within } from "../../../adapters/process/time.ts";
import { findShell, which } from "../../../adapters/process/which.ts";
import { customLaunch, type Destination, type Job, labelOf } from "../../../core/agents/jobs.ts";
import { Failure, usageError } from "../../../core/base/failure.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import type { Circumstances, Launch } from "../../../core/model/target.ts";
import { definedVariables } from "../../../core/workspace/workspace.ts";
import type { Context } from "../context.ts";

export function launchOf(destination: Destination, job: Job, overAcp: boolean, circumstances: Circumstances): Launch {
  if (destination.id === undefined) return customLaunch(findShell(), destination.line, job, circumstances.systemFile);
  const launch = (overAcp ? destination.acp : destination.headless)?.(job, circumstances);
  if (!launch) {
    throw usageError(
      `${destination.id} does not speak ACP, so it takes single prompts only: slash --to ${destination.id} NAME`,
    );
  }
  return launch;
}

function programPath(name: string): string {
  const path = /[\\/]/.test(name) ? name : which(name);
  if (!path) throw new Failure(`${name} is not installed, or not on PATH`);
  return path;
}

async function versionOf(name: string, seconds: number): Promise<string> {
  const { child, end } = spawnGroup(programPath(name), {
    args: ["--version"],
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  });
  const late = () => new Failure(`${name} did not answer within ${seconds} s`);
  return await within(new Response(child.stdout).text(), seconds, late).finally(end);
}

/** Whether the files of the agent's own host make a job's agent a subagent. */
export async function isForSubagent(destination: Destination, { agent }: Job, context: Context): Promise<boolean> {
  const find = HOSTS.find(({ id }) => id === destination.id)?.agent;
  return Boolean(agent && find && (await answer(find(agent, context.workspace), context))?.isSubagent);
}

export interface Started extends Group {
  readonly launch: Launch;
  readonly label: string;
}

/** Starts an agent in the current folder, with its stdin and stdout piped. */
export async function startAgent(
  destination: Destination,
  job: Job,
  overAcp: boolean,
  stderr: "inherit" | "piped",
  context: Context,
): Promise<Started> {
  const { workspace: { cwd }, timeout = LIMITS.agentStartSeconds } = context;
  const version = destination.id && destination.asksVersion && !overAcp ? await versionOf(destination.id, timeout) : "";
  const isSubagent = await isForSubagent(destination, job, context);
  const scratch = job.system ? makeScratch() : null;
  const systemFile = scratch ? join(scratch.path, "system.md") : "";
  if (job.system) Deno.writeTextFileSync(systemFile, job.system);
  const launch = launchOf(destination, job, overAcp, { systemFile, version, isSubagent, env: context.workspace.env });
  const [program, ...args] = launch.argv;
  // OpenCode goes by PWD, which is stale after -C.
  const env = { ...definedVariables(launch.env), PWD: cwd };
  const group = spawnGroup(programPath(program!), { args, cwd, env, stdin: "piped", stdout: "piped", stderr });
  group.child.status.finally(() => scratch?.remove());
  return { ...group, launch, label: labelOf(destination) };
}

/** Starts an agent, and greets it over ACP. */
export async function connectAgent(destination: Destination, job: Job, context: Context): Promise<AcpAgent> {
  const { connect } = await import("../../../adapters/acp/connection.ts");
  const started = await startAgent(destination, job, true, "piped", context);
  return await connect(started, started.label, context);
}
