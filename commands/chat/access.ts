// A command's grants and system prompt in a chat. ACP carries them only when a session or its process starts.
import type { SessionExtras } from "../../adapters/acp/acp_agent.ts";
import { type Destination, isKnownTarget, labelOf } from "../../core/agents/destination.ts";
import type { Job } from "../../core/agents/jobs.ts";
import type { Access } from "../../core/model/target.ts";

type Warn = (message: string) => void;

/** Whether the agent can read the skill's folder only in a process that was started with it. */
export function needsFolderAtStart(destination: Destination, { skillFolders }: Access): boolean {
  return skillFolders.length > 0 && isKnownTarget(destination) && destination.readsFolders === "at start";
}

/** When the agent can be given the job's system prompt. Null if there is none, or the agent cannot take it. */
export function systemPromptRoute(destination: Destination, job: Job): "with session" | "at start" | null {
  if (!job.system) return null;
  // An unknown program would ignore the variables, so a command line has to show that it passes them on.
  if (!isKnownTarget(destination)) return /\bSLASH_SYSTEM(_FILE)?\b/.test(destination.line) ? "at start" : null;
  if (!destination.takesSystem) return null;
  return destination.sessionMetaFor ? "with session" : "at start";
}

/** What to open a command's own session with. It warns of a grant that the agent cannot take. */
export function sessionExtrasFor(destination: Destination, job: Job, warn: Warn): SessionExtras {
  const { allowedTools, skillFolders, system } = job;
  const target = isKnownTarget(destination) ? destination : null;
  const meta = allowedTools.length || system ? target?.sessionMetaFor?.(job) : undefined;
  if (allowedTools.length && !meta) {
    warn(`the command's allowed-tools are left out, since slash cannot give them to ${labelOf(destination)} over ACP`);
  }
  const folders = target?.readsFolders ? [] : skillFolders;
  return { folders, meta };
}

/** Warns of the grants that cannot be added to the main conversation. */
export function warnOfLateAccess(destination: Destination, access: Access, warn: Warn): void {
  const label = labelOf(destination);
  if (access.allowedTools.length) {
    warn(`a conversation that has begun takes no allowed-tools, so ${label} may ask before it uses them`);
  }
  if (needsFolderAtStart(destination, access)) {
    const folders = access.skillFolders.join(" and ");
    warn(`a conversation that has begun takes no more folders, so ${label} may be unable to read ${folders}`);
  }
}
