import { hangIfExiting } from "../../../adapters/process/exit.ts";
import { withIdleTimeout } from "../../../adapters/process/idle_timeout.ts";
import { describeEnd, waitForExit } from "../../../adapters/process/spawn_group.ts";
import { succeedsWithin } from "../../../adapters/process/time.ts";
import { note } from "../../../adapters/terminal/output.ts";
import { startSpinner } from "../../../adapters/terminal/spinner.ts";
import { type Destination, goesOverAcp, labelOf } from "../../../core/agents/destination.ts";
import type { Job } from "../../../core/agents/jobs.ts";
import { asPlainMessage } from "../../../core/agents/transcript.ts";
import { EXIT } from "../../../core/base/failure.ts";
import type { Context } from "../context.ts";
import type { OnText } from "../plugins/mod_services.ts";
import { forwardAnswer, forwardMessages } from "./agent_output.ts";
import { connectAgent, escapeMentions, readsStderr, startAgent } from "./start_agent.ts";

/** How long a process that the agent left in the background may keep its output open. */
const LINGER_SECONDS = 1;

async function runOverAcp(destination: Destination, job: Job, onText: OnText, context: Context): Promise<number> {
  let status = 0;
  // An agent that was refused a permission still answers, but has not done all that it was asked to.
  function onUnanswered(): void {
    status = EXIT.failed;
  }
  const agent = await connectAgent(destination, job, { ...context, onUnanswered });
  try {
    const { sessionId } = await agent.newSession();
    await agent.prompt(sessionId, asPlainMessage(job.prompt), onText);
    return status;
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
  let hasReportedError = false;
  function onAnswer(text: string): void {
    onText(text);
    lastActivity = performance.now();
    isAtLineStart = text.endsWith("\n");
  }
  function onMessage(line: string): void {
    if (launch.isError?.(line)) hasReportedError = true;
  }

  try {
    const readingAnswer = forwardAnswer(group.child.stdout, launch.isProgress, onAnswer);
    const readingMessages = readsStderr(launch) ? forwardMessages(group.child.stderr, onMessage) : null;
    const status = await withIdleTimeout(waitForExit(group.child, readingAnswer), label, () => lastActivity, context);
    await succeedsWithin(Promise.all([readingAnswer, readingMessages]), LINGER_SECONDS);
    await hangIfExiting();
    if (status.success && !hasReportedError) {
      // Whatever a successful program leaves running, as `xclip` does, is meant to keep running.
      group.release();
      return 0;
    }
    if (!isAtLineStart) onText("\n");
    note(`${label} ${status.success ? "reported an error" : describeEnd(status)}`);
    await group.end();
    return status.success ? EXIT.failed : status.code;
  } catch (error) {
    await group.end();
    throw error;
  }
}

/** Hands one prompt to an agent, passes its answer to `onText` as it arrives, and returns its exit status. */
export async function runJob(destination: Destination, job: Job, onText: OnText, context: Context): Promise<number> {
  const run = goesOverAcp(destination) ? runOverAcp : runHeadless;
  const spinner = startSpinner(`waiting for ${labelOf(destination)}`);
  function onAnswer(text: string): void {
    if (text) spinner.stop();
    onText(text);
  }
  try {
    const prompt = await escapeMentions(destination, job.prompt, context);
    return await run(destination, { ...job, prompt }, onAnswer, context);
  } finally {
    spinner.stop();
  }
}
