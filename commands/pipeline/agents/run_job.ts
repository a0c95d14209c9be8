import { stripVTControlCharacters } from "node:util";
import { linesOf } from "../../../adapters/process/call_program.ts";
import { hangIfExiting } from "../../../adapters/process/exit.ts";
import { describeEnd, waitForExit } from "../../../adapters/process/spawn_group.ts";
import { succeedsWithin, withIdleTimeout } from "../../../adapters/process/time.ts";
import { explainFailure, printError } from "../../../adapters/terminal/output.ts";
import { withSpinner } from "../../../adapters/terminal/spinner.ts";
import { type Destination, goesOverAcp, isKnownTarget, labelOf } from "../../../core/agents/destination.ts";
import type { Job } from "../../../core/agents/jobs.ts";
import { asPlainMessage } from "../../../core/agents/transcript.ts";
import { EXIT } from "../../../core/base/failure.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { didYouMean } from "../../../core/base/nearest.ts";
import { TARGETS } from "../../../core/hosts/targets.ts";
import type { Context } from "../context.ts";
import type { OnText } from "../plugins/mod_services.ts";
import { connectAgent, escapeMentions, readsStderr, startAgent } from "./start_agent.ts";

/** How long a process that the agent left in the background may keep its output open. */
const LINGER_SECONDS = 1;
/** The exit status of a shell that cannot find the program. */
const NOT_FOUND = 127;

export interface FinishedRun {
  readonly answer: string;
  readonly status: number;
}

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
  /** Passes on stdout as it arrives. Lines of progress go to stderr in place of the answer. */
  async function forwardAnswer(): Promise<void> {
    if (!launch.isProgress) {
      for await (const text of group.child.stdout.pipeThrough(new TextDecoderStream())) onAnswer(text);
      return;
    }
    for await (const line of linesOf(group.child.stdout)) {
      if (launch.isProgress(stripVTControlCharacters(line))) printError(`${line}\n`);
      else onAnswer(`${line}\n`);
    }
  }
  /** Passes on stderr a whole line at a time, so that the spinner overwrites no line. */
  async function forwardMessages(): Promise<void> {
    for await (const line of linesOf(group.child.stderr)) {
      printError(`${line}\n`);
      if (launch.isError?.(stripVTControlCharacters(line))) hasReportedError = true;
    }
  }

  try {
    const readingAnswer = forwardAnswer();
    const readingMessages = readsStderr(launch) ? forwardMessages() : null;
    const status = await withIdleTimeout(waitForExit(group.child, readingAnswer), label, () => lastActivity, context);
    await succeedsWithin(Promise.all([readingAnswer, readingMessages]), LINGER_SECONDS);
    await hangIfExiting();
    if (status.success && !hasReportedError) {
      // Whatever a successful program leaves running, as `xclip` does, is meant to keep running.
      group.release();
      return 0;
    }
    if (!isAtLineStart) onText("\n");
    const hint = status.code === NOT_FOUND && !isKnownTarget(destination)
      ? didYouMean(label, TARGETS.map(({ id }) => id))
      : "";
    explainFailure(`${label} ${status.success ? "reported an error" : describeEnd(status)}${hint}`);
    await group.end();
    return status.success ? EXIT.failed : status.code;
  } catch (error) {
    await group.end();
    throw error;
  }
}

/** Hands one prompt to an agent. Given `onText`, passes on the answer as it arrives, and keeps only so much of it. */
export function runJob(destination: Destination, job: Job, context: Context, onText?: OnText): Promise<FinishedRun> {
  const run = goesOverAcp(destination) ? runOverAcp : runHeadless;
  return withSpinner(`waiting for ${labelOf(destination)}`, async (stopSpinner) => {
    let answer = "";
    function onAnswer(text: string): void {
      if (text) stopSpinner();
      // An answer that is passed on may be endless, and is kept only to become part of a later prompt.
      if (!onText || answer.length < LIMITS.promptBytes) answer += text;
      onText?.(text);
    }
    const prompt = await escapeMentions(destination, job.prompt, context);
    const status = await run(destination, { ...job, prompt }, onAnswer, context);
    return { answer, status };
  });
}
