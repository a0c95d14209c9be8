import { stripVTControlCharacters } from "node:util";
import { forStdout, print, printJson, printPart } from "../../../adapters/terminal/output.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { type Destination, destinationOf, goesOverAcp, labelOf } from "../../../core/agents/destination.ts";
import { type Job, plainJob, routingOfChoice } from "../../../core/agents/jobs.ts";
import { withEarlierMessages } from "../../../core/agents/transcript.ts";
import { Failure } from "../../../core/base/failure.ts";
import type { Options } from "../../../core/cli/parse/options.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { TARGETS } from "../../../core/hosts/targets.ts";
import { MAIN_CONVERSATION, type Message } from "../../../core/model/code/plugin_protocol.ts";
import type { Result } from "../../../core/model/result.ts";
import type { Context } from "../context.ts";
import { finishSideQuestions, ModEvents } from "../plugins/mod_events.ts";
import type { Conversations } from "../plugins/mod_services.ts";
import { type FinishedRun, runJob } from "./run_job.ts";
import { describeLaunch, jobsToStart } from "./start_agent.ts";

/** A call with `--to` or `-i`. */
export interface AgentCall {
  readonly destination: Destination;
  readonly json: boolean;
  readonly events: ModEvents;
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
  return { commandLine: await describeLaunch(destination, job, mode, context) };
}

async function runAndPrint(destination: Destination, job: Job, context: Context): Promise<FinishedRun> {
  let isAtLineStart = true;
  function show(text: string): void {
    printPart(forStdout(withoutColours(text)));
    if (text) isAtLineStart = text.endsWith("\n");
  }
  try {
    return await runJob(destination, job, context, show);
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
    const finished = await run({
      ...job,
      ...context.conversations?.modelOf?.(MAIN_CONVERSATION),
      prompt: withEarlierMessages(earlier, text),
    });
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

/** Where `--to` and `--to-arg` send a prompt. */
export function destinationIn(options: Options): Destination {
  return destinationOf(options.to, TARGETS, HOSTS, options["to-arg"]);
}

/**
 * Gives mods conversations with the agent that `--to` names. The agent is started afresh for each message and remembers
 * nothing, so each message carries those before it.
 */
export function conversationsWith(destination: Destination, context: Context): Conversations {
  const histories = new Map<string, readonly Message[]>();
  const history = (id: string) => histories.get(id) ?? [];
  const models = new Map<string, Partial<Pick<Job, "model" | "variant">>>();
  const modelOf = (id: string) => models.get(id) ?? {};
  const add = (id: string, messages: readonly Message[]) => void histories.set(id, [...history(id), ...messages]);
  return {
    history,
    modelOf,
    setModel(id, choice) {
      const routing = routingOfChoice(choice, destination, TARGETS, (message) => warn(context, message));
      if (routing.model && context.model) {
        warn(context, `--model beats the model "${choice.model}" that a mod asks for`);
      }
      models.set(id, { ...modelOf(id), ...routing, ...context.model && { model: context.model } });
    },
    add,
    fork(id) {
      const forkId = crypto.randomUUID();
      histories.set(forkId, history(id));
      models.set(forkId, modelOf(id));
      return Promise.resolve(forkId);
    },
    async send(id, text, onText, signal) {
      const job = { ...plainJob(withEarlierMessages(history(id), text), context), ...modelOf(id) };
      const { status, answer } = await runJob(destination, job, { ...context, signal }, onText);
      if (status) throw new Failure(`${labelOf(destination)} failed with exit status ${status}`);
      add(id, [{ role: "user", text }, { role: "assistant", text: answer.trim() }]);
    },
  };
}

/** Does the work of a call with `--to`, which to mods is one conversation. */
export async function inConversation<T>(work: (events: ModEvents) => Promise<T>, context: Context): Promise<T> {
  const events = new ModEvents();
  if (!context.dryRun) await events.open("startup", context);
  try {
    const result = await work(events);
    await finishSideQuestions(context);
    return result;
  } finally {
    await events.close("quit", context);
  }
}

/** Prints the runs for `--json` or a dry run. In any other call the agent's answers have been printed already. */
export function printRuns(result: Result, runs: readonly AgentRun[], json: boolean, context: Context): void {
  if (json) printJson({ ...result, runs, warnings: [...context.warnings] });
  else if (context.dryRun) print(forStdout(runs.map((run) => run.commandLine).join("\n")));
}

/** Runs the agent once for each of a result's prompts, and returns the first exit status that is not 0. */
export async function handOver(result: Result, call: AgentCall, context: Context): Promise<number> {
  const { destination, json, events } = call;
  const jobs = await jobsToStart(result, destination, context);
  const run = (job: Job) => json ? runJob(destination, job, context) : runAndPrint(destination, job, context);
  const runs: AgentRun[] = [];
  for (const job of jobs) {
    if (context.dryRun) runs.push(await describeRun(destination, job, context));
    else runs.push(...await runTurns(job, run, events, context));
  }

  printRuns(result, runs, json, context);
  return runs.find(({ status }) => status)?.status ?? 0;
}
