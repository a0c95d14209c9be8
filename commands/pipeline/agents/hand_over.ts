import { stripVTControlCharacters } from "node:util";
import { answer } from "../../../adapters/answer.ts";
import { forStdout, print, printJson, printPart } from "../../../adapters/terminal/output.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { grantedAccess } from "../../../core/agents/access.ts";
import { type Destination, destinationOf, goesOverAcp, isKnownTarget } from "../../../core/agents/destination.ts";
import { type Job, jobsOf } from "../../../core/agents/jobs.ts";
import { formatLaunch } from "../../../core/agents/launch.ts";
import { TARGETS } from "../../../core/hosts/mod.ts";
import type { Result } from "../../../core/model/result.ts";
import { type Context, requireNoWarnings } from "../context.ts";
import { runJob } from "./run_job.ts";
import { isForSubagent, launchOf } from "./start_agent.ts";
import { withoutUntrustedTools } from "./untrusted_tools.ts";

// `slash run` loads this one module for all that `--to` needs.
export { conversationsWith } from "./headless_conversations.ts";

/** One entry of `runs` in the JSON output. A dry run has only the command line. */
interface AgentRun {
  readonly commandLine?: string;
  readonly answer?: string;
  readonly status?: number;
}

/** Control characters are shown escaped on a terminal, so an agent's colour codes would only be clutter there. */
function withoutColours(text: string): string {
  return Deno.stdout.isTerminal() ? stripVTControlCharacters(text) : text;
}

async function describeRun(destination: Destination, job: Job, context: Context): Promise<AgentRun> {
  const mode = goesOverAcp(destination) ? "acp" : "headless";
  const isSubagent = await isForSubagent(destination, job, context);
  // The inherited environment is not passed, because it may hold keys that would then be printed.
  const launch = launchOf(destination, job, mode, { systemFile: "SYSTEM.md", version: "", isSubagent });
  return { commandLine: formatLaunch(launch, destination) };
}

async function runAndCollect(destination: Destination, job: Job, context: Context): Promise<AgentRun> {
  let collected = "";
  function collect(text: string): void {
    collected += text;
  }
  const status = await runJob(destination, job, collect, context);
  return { answer: collected, status };
}

async function runAndPrint(destination: Destination, job: Job, context: Context): Promise<AgentRun> {
  let isAtLineStart = true;
  function show(text: string): void {
    printPart(forStdout(withoutColours(text)));
    if (text) isAtLineStart = text.endsWith("\n");
  }
  try {
    return { status: await runJob(destination, job, show, context) };
  } finally {
    if (!isAtLineStart) printPart("\n");
  }
}

/** Runs the agent once for each of a result's prompts, and returns the first exit status that is not 0. */
export async function handOver(result: Result, to: string, json: boolean, context: Context): Promise<number> {
  const destination = destinationOf(to, TARGETS);
  const trusted = isKnownTarget(destination) ? result : await withoutUntrustedTools(result, context);
  const access = await answer(grantedAccess(result, context.workspace.cwd), context);
  const jobs = jobsOf(trusted, destination, TARGETS, context, (message) => warn(context, message), access);
  requireNoWarnings(context);

  const runs: AgentRun[] = [];
  for (const job of jobs) {
    if (context.dryRun) runs.push(await describeRun(destination, job, context));
    else if (json) runs.push(await runAndCollect(destination, job, context));
    else runs.push(await runAndPrint(destination, job, context));
  }

  if (json) printJson({ ...result, runs, warnings: [...context.warnings] });
  else if (context.dryRun) print(forStdout(runs.map((run) => run.commandLine).join("\n")));
  return runs.find(({ status }) => status)?.status ?? 0;
}
