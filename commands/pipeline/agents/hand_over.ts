import { stripVTControlCharacters } from "node:util";
import { answer } from "../../../adapters/answer.ts";
import { forStdout, print, printJson, printPart } from "../../../adapters/terminal/output.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { grantedAccess } from "../../../core/agents/access.ts";
import { type Destination, destinationOf, goesOverAcp, isKnownTarget } from "../../../core/agents/destination.ts";
import { type Job, jobsOf } from "../../../core/agents/jobs.ts";
import { formatLaunch } from "../../../core/agents/launch.ts";
import { requireTrustToStart } from "../../../core/agents/project_settings.ts";
import { withEarlierMessages } from "../../../core/agents/transcript.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { TARGETS } from "../../../core/hosts/mod.ts";
import { MAIN_CONVERSATION, type Message } from "../../../core/model/plugin_protocol.ts";
import type { Result } from "../../../core/model/result.ts";
import { type Context, requireNoWarnings } from "../context.ts";
import { ModEvents } from "../plugins/mod_events.ts";
import { runJob } from "./run_job.ts";
import { launchOf } from "./start_agent.ts";
import { withoutUntrustedTools } from "./untrusted_tools.ts";

// `slash run` loads this one module for all that `--to` needs.
export { conversationsWith } from "./headless_conversations.ts";

interface FinishedRun {
  readonly answer: string;
  readonly status: number;
}

/** One entry of `runs` in the JSON output. A dry run has only the command line. */
interface AgentRun extends Partial<FinishedRun> {
  readonly commandLine?: string;
}

/** Control characters are shown escaped on a terminal, so an agent's colour codes would only be clutter there. */
function withoutColours(text: string): string {
  return Deno.stdout.isTerminal() ? stripVTControlCharacters(text) : text;
}

async function describeRun(destination: Destination, job: Job, context: Context): Promise<AgentRun> {
  const mode = goesOverAcp(destination) ? "acp" : "headless";
  const launch = await launchOf(destination, job, mode, "SYSTEM.md", context);
  return { commandLine: formatLaunch(launch, destination) };
}

async function runAndCollect(destination: Destination, job: Job, context: Context): Promise<FinishedRun> {
  let collected = "";
  function collect(text: string): void {
    collected += text;
  }
  const status = await runJob(destination, job, collect, context);
  return { answer: collected, status };
}

async function runAndPrint(destination: Destination, job: Job, context: Context): Promise<FinishedRun> {
  let isAtLineStart = true;
  let collected = "";
  function show(text: string): void {
    // Only a mod has a use for the whole answer, and a target's output may be endless.
    if (collected.length < LIMITS.promptBytes) collected += text;
    printPart(forStdout(withoutColours(text)));
    if (text) isAtLineStart = text.endsWith("\n");
  }
  try {
    const status = await runJob(destination, job, show, context);
    return { answer: collected, status };
  } finally {
    if (!isAtLineStart) printPart("\n");
  }
}

/** Runs a job, and then any turns that mods add. The agent remembers nothing, so each carries those before it. */
async function runTurns(
  job: Job,
  run: (job: Job) => Promise<FinishedRun>,
  events: ModEvents,
  context: Context,
): Promise<FinishedRun[]> {
  const runs: FinishedRun[] = [];
  const earlier: Message[] = [];
  async function send(text: string): Promise<string | null> {
    const finished = await run({ ...job, prompt: withEarlierMessages(earlier, text) });
    runs.push(finished);
    if (finished.status) return null;
    const reply = finished.answer.trim();
    const exchange: Message[] = [{ role: "user", text }, { role: "assistant", text: reply }];
    earlier.push(...exchange);
    context.conversations?.add?.(MAIN_CONVERSATION, exchange);
    return reply;
  }
  await events.takeTurns(job.prompt, send, context);
  return runs;
}

/** Does the work of a call with `--to`, which to mods is one conversation. */
export async function inConversation<T>(work: (events: ModEvents) => Promise<T>, context: Context): Promise<T> {
  const events = new ModEvents();
  if (!context.dryRun) await events.open("startup", context);
  try {
    return await work(events);
  } finally {
    await events.close("quit", context);
  }
}

/** Runs the agent once for each of a result's prompts, and returns the first exit status that is not 0. */
export async function handOver(
  result: Result,
  to: string,
  json: boolean,
  events: ModEvents,
  context: Context,
): Promise<number> {
  const destination = destinationOf(to, TARGETS);
  // The user may trust the project at this question, and then the command's grants count.
  if (!context.dryRun) await answer(requireTrustToStart(destination, context.workspace), context);
  const trusted = isKnownTarget(destination) ? result : await withoutUntrustedTools(result, context);
  const access = await answer(grantedAccess(result, context.workspace.cwd), context);
  const jobs = jobsOf(trusted, destination, TARGETS, context, (message) => warn(context, message), access);
  requireNoWarnings(context);

  const run = (job: Job) => json ? runAndCollect(destination, job, context) : runAndPrint(destination, job, context);
  const runs: AgentRun[] = [];
  for (const job of jobs) {
    if (context.dryRun) runs.push(await describeRun(destination, job, context));
    else runs.push(...await runTurns(job, run, events, context));
  }

  if (json) printJson({ ...result, runs, warnings: [...context.warnings] });
  else if (context.dryRun) print(forStdout(runs.map((run) => run.commandLine).join("\n")));
  return runs.find(({ status }) => status)?.status ?? 0;
}
