import type { AcpAgent } from "../../adapters/acp/connection.ts";
import { applyRouting } from "../../adapters/acp/routing.ts";
import type { Screen } from "../../adapters/terminal/chat_screen.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import { type Destination, type Job, jobsOf, modesAreAgents } from "../../core/agents/jobs.ts";
import { asFailure, EXIT, Failure } from "../../core/base/failure.ts";
import { needsConversation } from "../../core/catalog/built_ins.ts";
import { splitTypedLine } from "../../core/catalog/find_command.ts";
import { TARGETS } from "../../core/hosts/mod.ts";
import { textOf } from "../../core/model/result.ts";
import { connectAgent, isForSubagent } from "../pipeline/agents/start_agent.ts";
import { type Context, requireNoWarnings } from "../pipeline/context.ts";
import { openCommand } from "../pipeline/open_command.ts";
import { resolveCommand, type Resolved } from "../pipeline/resolve_command.ts";
import { type Conversation, newConversation, say } from "./conversation.ts";

export interface Chat {
  readonly agent: AcpAgent;
  readonly destination: Destination;
  readonly main: Conversation;
  readonly screen: Screen;
}

export function isCommand(line: string): boolean {
  return /^\/[^\s/]/.test(line);
}

/** A subtask has a conversation of its own, and the main one learns only its result. */
async function runJob(
  { agent, destination, main, screen }: Chat,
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
  const maySetMode = modesAreAgents(destination, TARGETS, agent.name);
  if (job.agent && !maySetMode) {
    warn(context, `the agent "${job.agent}" is left out, since a command may not set the mode of ${agent.label}`);
  }
  const routing = { agent: maySetMode ? job.agent : null, model: job.model };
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
  resolved: Resolved,
  line: string,
  isBusy: boolean,
  context: Context,
): Promise<void> {
  if (resolved.kind !== "code" || resolved.command.showInTranscript !== false) chat.screen.echo(line);
  const call = await openCommand(resolved, context);
  const result = await call({ input: resolved.input, piped: null, withSystem: true });
  if (result.type === "prompt" && isBusy) {
    throw new Failure(`/${result.name} ran while the agent was busy, so it may not return a prompt`);
  }
  const jobs = jobsOf(result, chat.destination, TARGETS, {}, (message) => warn(context, message));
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
  const commandLine = splitTypedLine(line);
  const isOfferedByAgent = agent.commands.has(commandLine.name);
  const resolved = await resolveCommand(commandLine, context).catch((error) => {
    // slash has no such command, or none without the project's trust.
    if (isOfferedByAgent && asFailure(error).status !== EXIT.failed) return null;
    throw error;
  });
  if (resolved?.kind !== "built-in" || !needsConversation(resolved.name)) return resolved;
  if (isOfferedByAgent) return null;
  throw new Failure(`${agent.label} does not offer /${resolved.name}`);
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
