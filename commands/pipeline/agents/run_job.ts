import { unlessEnding } from "../../../adapters/process/exit.ts";
import { whileHeard } from "../../../adapters/process/silence.ts";
import { describeEnd } from "../../../adapters/process/spawn_group.ts";
import { within } from "../../../adapters/process/time.ts";
import { note } from "../../../adapters/terminal/output.ts";
import type { Destination, Job } from "../../../core/agents/jobs.ts";
import { asPlainMessage } from "../../../core/agents/transcript.ts";
import type { Context } from "../context.ts";
import type { OnText } from "../plugins/mod_hooks.ts";
import { connectAgent, startAgent } from "./start_agent.ts";

/** How long what an agent left in the background may keep its output open. */
const LINGER_SECONDS = 1;

export function goesOverAcp(destination: Destination): boolean {
  return destination.id !== undefined && !destination.headless;
}

async function runOverAcp(destination: Destination, job: Job, onText: OnText, context: Context): Promise<number> {
  const agent = await connectAgent(destination, job, context);
  try {
    await agent.prompt((await agent.open()).sessionId, asPlainMessage(job.prompt), onText);
    return 0;
  } finally {
    await agent.end();
  }
}

async function runHeadless(destination: Destination, job: Job, onText: OnText, context: Context): Promise<number> {
  const { child, end, release, launch, label } = await startAgent(destination, job, false, "inherit", context);
  // An agent that fails may never read it; its status says so.
  new Response(launch.input ?? job.prompt).body!.pipeTo(child.stdin).catch(() => {});
  let [heard, endsLine] = [performance.now(), true];
  const reading = (async () => {
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      onText(text);
      [heard, endsLine] = [performance.now(), text.endsWith("\n")];
    }
  })();
  try {
    const status = await whileHeard(
      Promise.race([child.status, reading.then(() => child.status)]),
      label,
      () => heard,
      context,
    );
    await within(reading, LINGER_SECONDS, Error).catch(() => {});
    await unlessEnding();
    if (!status.success && !endsLine) onText("\n");
    if (!status.success) note(`${label} ${describeEnd(status)}`);
    // What a program that succeeded left running, as `xclip` does, was meant to go on.
    await (status.success ? release() : end());
    return status.code;
  } catch (error) {
    await end();
    throw error;
  }
}

/** Hands one prompt to an agent, streams its answer and gives its exit status. */
export function runJob(destination: Destination, job: Job, onText: OnText, context: Context): Promise<number> {
  return (goesOverAcp(destination) ? runOverAcp : runHeadless)(destination, job, onText, context);
}
