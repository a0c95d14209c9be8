import { type Destination, type Job, jobsOf } from "../../core/agents/jobs.ts";
import { needsConversation } from "../../core/built_ins.ts";
import { splitName } from "../../core/cli/parse_call.ts";
import { asFailure, EXIT, Failure } from "../../core/failure.ts";
import { textOf } from "../../core/result.ts";
import { type Agent, connectAgent } from "../agents/acp.ts";
import { isForSubagent } from "../agents/launch.ts";
import { type Context, requireNoWarnings, warn } from "../context.ts";
import { lookUp, resolveCall, type Resolved } from "../resolve.ts";
import { type Conversation, newConversation, say } from "./conversation.ts";
import { applyRouting } from "./routing.ts";
import type { Screen } from "./screen.ts";

export interface Chat {
  readonly agent: Agent;
  readonly destination: Destination;
  readonly main: Conversation;
  readonly screen: Screen;
}

export function isCommand(line: string): boolean {
  return /^\/[^\s/]/.test(line);
}

/** A subtask has a conversation of its own, and the main one learns only its result. */
async function runJob(
  { agent, main, screen }: Chat,
  job: Job,
  line: string,
  isApart: boolean,
  context: Context,
): Promise<void> {
  const conversation = isApart ? await newConversation(agent) : main;
  if (job.system) {
    warn(context, `a conversation that has begun takes no system prompt, so that of "${job.agent}" is left out`);
  }
  if (job.tools.length) {
    warn(context, `${agent.label} cannot hold the agent "${job.agent}" to its list of tools, which is left out`);
  }
  if (job.agent && !agent.modesAreAgents) {
    warn(context, `the agent "${job.agent}" is left out, since a command may not set the mode of ${agent.label}`);
  }
  const routing = { agent: agent.modesAreAgents ? job.agent : null, model: job.model };
  const restore = await applyRouting(agent, conversation.session, routing, (message) => warn(context, message));
  try {
    requireNoWarnings(context);
    const answer = await say(agent, conversation, job.prompt, screen.stream, context.signal);
    const exchange = [{ role: "user", text: line }, { role: "assistant", text: answer }] as const;
    if (isApart && !context.signal?.aborted) {
      for (const list of [main.messages, main.unseen]) list.push(...exchange);
    }
  } finally {
    screen.endLine();
    if (!isApart) await restore();
  }
}

/** Runs a command that was found. While the agent `isBusy`, it may not send a prompt. */
export async function runCallable(
  chat: Chat,
  { callable, input }: Resolved,
  line: string,
  isBusy: boolean,
  context: Context,
): Promise<void> {
  if (callable.code?.showInTranscript !== false) chat.screen.echo(line);
  const result = await callable({ input, piped: null, withSystem: true });
  if (result.type === "prompt" && isBusy) {
    throw new Failure(`/${result.name} ran while the agent was busy, so it may not return a prompt`);
  }
  const jobs = jobsOf(result, chat.destination, {}, (message) => warn(context, message));
  requireNoWarnings(context);
  if (!jobs.length && textOf(result)) chat.screen.say(textOf(result));
  for (const job of jobs) {
    if (context.signal?.aborted) break;
    const isApart = job.subtask || jobs.length > 1;
    // A subagent can lead a session only in a process that was started for it.
    const own = isApart && await isForSubagent(chat.destination, job, context)
      ? await connectAgent(chat.destination, job, context)
      : null;
    await runJob({ ...chat, agent: own ?? chat.agent }, job, line, isApart, context).finally(own?.end);
  }
}

/** The command that a line calls, or null where it is one for the agent to run. */
export async function commandIn(line: string, { agent }: Chat, context: Context): Promise<Resolved | null> {
  const { name, input } = splitName([line]);
  if (needsConversation(name) && !(await lookUp(name, context)).entry) {
    if (agent.commands.has(name)) return null;
    throw new Failure(`${agent.label} does not offer /${name}`);
  }
  try {
    return await resolveCall(name, input, context);
  } catch (error) {
    if (asFailure(error).status === EXIT.wrongCall && agent.commands.has(name)) return null;
    throw error;
  }
}

/** Does what a line asks, when its turn has come. */
export async function takeTurn(chat: Chat, line: string, context: Context): Promise<void> {
  const { agent, main, screen } = chat;
  const found = isCommand(line) && await commandIn(line, chat, context).catch((error) => {
    screen.echo(line);
    throw error;
  });
  if (found) return await runCallable(chat, found, line, false, context);
  screen.echo(line);
  const sending = found === null
    ? agent.prompt(main.session.sessionId, line, screen.stream, context.signal)
    : say(agent, main, line, screen.stream, context.signal);
  await sending.finally(screen.endLine);
}
