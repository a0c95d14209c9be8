import { hangIfExiting } from "../../../adapters/process/exit.ts";
import { withIdleTimeout } from "../../../adapters/process/idle_timeout.ts";
import { describeEnd, waitForExit } from "../../../adapters/process/spawn_group.ts";
import { succeedsWithin } from "../../../adapters/process/time.ts";
import { note } from "../../../adapters/terminal/output.ts";
import { type Destination, goesOverAcp, labelOf } from "../../../core/agents/destination.ts";
import type { Job } from "../../../core/agents/jobs.ts";
import { asPlainMessage } from "../../../core/agents/transcript.ts";
import type { Context } from "../context.ts";
import type { OnText } from "../plugins/mod_services.ts";
import { connectAgent, startAgent } from "./start_agent.ts";

/** How long a process that the agent left in the background may keep its output open. */
const LINGER_SECONDS = 1;

async function runOverAcp(destination: Destination, job: Job, onText: OnText, context: Context): Promise<number> {
  const agent = await connectAgent(destination, job, context);
  try {
    const { sessionId } = await agent.newSession();
    await agent.prompt(sessionId, asPlainMessage(job.prompt), onText);
    return 0;
  } finally {
    await agent.end();
  }
}

async function runHeadless(destination: Destination, job: Job, onText: OnText, context: Context): Promise<number> {
  const label = labelOf(destination);
  const { group, launch } = await startAgent(destination, job, "headless", context);
  // An agent that fails may never read its input. Its exit status reports that.
  new Response(launch.input ?? job.prompt).body!.pipeTo(group.child.stdin).catch(() => {});

  let lastActivity = performance.now();
  let isAtLineStart = true;
  async function forwardOutput(): Promise<void> {
    for await (const text of group.child.stdout.pipeThrough(new TextDecoderStream())) {
      onText(text);
      lastActivity = performance.now();
      isAtLineStart = text.endsWith("\n");
    }
  }

  try {
    const reading = forwardOutput();
    const status = await withIdleTimeout(waitForExit(group.child, reading), label, () => lastActivity, context);
    await succeedsWithin(reading, LINGER_SECONDS);
    await hangIfExiting();
    if (status.success) {
      // Whatever a successful program leaves running, as `xclip` does, is meant to keep running.
      group.release();
    } else {
      if (!isAtLineStart) onText("\n");
      note(`${label} ${describeEnd(status)}`);
      await group.end();
    }
    return status.code;
  } catch (error) {
    await group.end();
    throw error;
  }
}

/** Hands one prompt to an agent, passes its answer to `onText` as it arrives, and returns its exit status. */
export function runJob(destination: Destination, job: Job, onText: OnText, context: Context): Promise<number> {
  if (goesOverAcp(destination)) return runOverAcp(destination, job, onText, context);
  return runHeadless(destination, job, onText, context);
}
