// A command's grants and system prompt in a chat. ACP carries them only when a session or its process starts.
import type { AcpAgent } from "../../adapters/acp/acp_agent.ts";
import { answer } from "../../adapters/answer.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import { type Destination, isKnownTarget, labelOf } from "../../core/agents/destination.ts";
import { type Job, plainJob } from "../../core/agents/jobs.ts";
import { takenAtStart } from "../../core/agents/launch.ts";
import type { Access, SessionExtras } from "../../core/model/target.ts";
import type { Context } from "../pipeline/context.ts";

/** The destination, with the system prompt among what it takes if the running agent says so. */
export function asConnected(destination: Destination, agent: AcpAgent): Destination {
  if (!isKnownTarget(destination) || !agent.supports("systemPrompt")) return destination;
  return { ...destination, takes: [...destination.takes, "system" as const] };
}

/** Whether a job has a system prompt that the agent can be given. */
export function passesSystemPrompt(destination: Destination, agent: AcpAgent, job: Job): boolean {
  return hasOwnWayForSystem(destination, job) || (Boolean(job.system) && agent.supports("systemPrompt"));
}

/** Whether a job's system prompt reaches the agent in a way of that agent's own, outside the protocol. */
function hasOwnWayForSystem(destination: Destination, job: Job): boolean {
  if (!job.system) return false;
  // An unknown program would ignore the variables, so a command line has to show that it passes them on.
  return isKnownTarget(destination)
    ? destination.takes.includes("system")
    : /\bSLASH_SYSTEM(_FILE)?\b/.test(destination.line);
}

/** Whether a job has a setting that the agent takes only as its process starts, such as a subagent that is to lead. */
export async function needsOwnProcess(destination: Destination, job: Job, context: Context): Promise<boolean> {
  if (!isKnownTarget(destination)) return hasOwnWayForSystem(destination, job);
  const { agent, system, skillFolders } = job;
  return await answer(takenAtStart(destination, { agent, system, skillFolders }, context.workspace), context);
}

/** What to open a command's own session with. Warns of a grant that the agent cannot take. */
export function sessionExtrasFor(destination: Destination, agent: AcpAgent, job: Job, context: Context): SessionExtras {
  const extras = isKnownTarget(destination) ? destination.acp?.session?.(job) ?? {} : { folders: job.skillFolders };
  if (job.allowedTools.length && !extras.meta) {
    const label = labelOf(destination);
    warn(context, `the command's allowed-tools are left out, since slash cannot give them to ${label} over ACP`);
  }
  const takesSystem = job.system && agent.supports("systemPrompt") && !hasOwnWayForSystem(destination, job);
  return takesSystem ? { ...extras, system: job.system } : extras;
}

/** Warns of the grants that cannot be added to the main conversation. */
export async function warnOfLateAccess(destination: Destination, access: Access, context: Context): Promise<void> {
  const { allowedTools, skillFolders } = access;
  const label = labelOf(destination);
  if (allowedTools.length) {
    warn(context, `a conversation that has begun takes no allowed-tools, so ${label} may ask before it uses them`);
  }
  if (await needsOwnProcess(destination, { ...plainJob("", {}), skillFolders }, context)) {
    const folders = skillFolders.join(" and ");
    warn(context, `a conversation that has begun takes no more folders, so ${label} may be unable to read ${folders}`);
  }
}
