import type { AcpAgent } from "../../adapters/acp/acp_agent.ts";
import { applyRouting, type SessionRouting } from "../../adapters/acp/routing.ts";
import { currentModel } from "../../adapters/acp/session_settings.ts";
import type { ChatScreen } from "../../adapters/terminal/chat_screen.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import { withSpinner } from "../../adapters/terminal/spinner.ts";
import { type Destination, modesAreAgents } from "../../core/agents/destination.ts";
import type { Job } from "../../core/agents/jobs.ts";
import { asFailure, EXIT, Failure } from "../../core/base/failure.ts";
import { needsConversation } from "../../core/catalog/built_ins.ts";
import { splitTypedLine } from "../../core/catalog/find_command.ts";
import { TARGETS } from "../../core/hosts/targets.ts";
import type { Message } from "../../core/model/code/plugin_protocol.ts";
import { textOf } from "../../core/model/result.ts";
import { connectAgent, jobsFor } from "../pipeline/agents/start_agent.ts";
import { type Context, requireNoWarnings } from "../pipeline/context.ts";
import { openCommand } from "../pipeline/open_command.ts";
import type { ModEvents } from "../pipeline/plugins/mod_events.ts";
import type { OnText } from "../pipeline/plugins/mod_services.ts";
import { resolveCommand, type Resolved } from "../pipeline/resolve_command.ts";
import { asConnected, needsOwnProcess, passesSystemPrompt, sessionExtrasFor, warnOfLateAccess } from "./access.ts";
import { Conversation } from "./conversation.ts";

/** What every turn of a chat works with. */
export interface Chat {
  readonly agent: AcpAgent;
  readonly destination: Destination;
  readonly main: Conversation;
  /** The agent and model that the user started the chat with. */
  readonly usualRouting: SessionRouting;
  readonly screen: ChatScreen;
  readonly events: ModEvents;
  /** Records that a line did not do its work, for a reason that the user has been shown already. */
  markFailed(): void;
}

/** Whether a line calls a command. `/review` does, but `/ review` and `// note` are ordinary messages. */
export function isCommand(line: string): boolean {
  return /^\/[^\s/]/.test(line);
}

/** Returns the agent and model to set for a job, and warns of the parts of it that a chat cannot apply. */
function routingFor(job: Job, agent: AcpAgent, chat: Chat, context: Context): SessionRouting {
  if (job.system && !passesSystemPrompt(chat.destination, agent, job)) {
    warn(context, `slash cannot give ${agent.label} a system prompt over ACP, so the command's is left out`);
  }
  if (job.tools.length) {
    warn(context, `${agent.label} cannot hold the agent "${job.agent}" to its list of tools, which is left out`);
  }
  const maySetMode = modesAreAgents(chat.destination, TARGETS, agent.name);
  return { agent: job.agent, model: job.model, variant: job.variant, maySetMode };
}

/** Takes a turn and shows its answer as it arrives, with a spinner until the first words. */
function showTurn<T>({ agent, screen }: Chat, turn: (onText: OnText) => Promise<T>): Promise<T> {
  return withSpinner(`waiting for ${agent.label}`, (stopSpinner) => {
    function show(text: string): void {
      stopSpinner();
      screen.stream(text);
    }
    return turn(show);
  }).finally(() => screen.endLine());
}

/** Sends a message and any that mods add to it, and shows the answers. */
async function sendAndShow(
  conversation: Conversation,
  text: string,
  chat: Chat,
  context: Context,
  { isTyped = false } = {},
): Promise<void> {
  function send(message: string): Promise<string> {
    const isAsTyped = isTyped && message === text;
    return showTurn(chat, (onText) => conversation.send(message, onText, context.signal, isAsTyped));
  }
  await chat.events.takeTurns(text, send, context);
}

/** Sends a command's prompt. Until the answer ends, the agent may read the command's folder, if it is a skill. */
async function sendJob(conversation: Conversation, job: Job, chat: Chat, context: Context): Promise<void> {
  const { agent, session: { sessionId } } = conversation;
  agent.permissions.allowReading(sessionId, job.skillFolders);
  try {
    await sendAndShow(conversation, job.prompt, chat, context);
  } finally {
    agent.permissions.allowReading(sessionId, []);
  }
}

/** Runs a job in the main conversation. Its agent and model apply to this one turn. */
async function runInMainConversation(chat: Chat, job: Job, context: Context): Promise<void> {
  const { agent, main } = chat;
  const routing = routingFor(job, agent, chat, context);
  await warnOfLateAccess(chat.destination, job, context);
  const restore = await applyRouting(agent, main.session, routing, context);
  try {
    requireNoWarnings(context);
    await sendJob(main, job, chat, context);
  } finally {
    await restore();
  }
  requireNoWarnings(context);
}

/** What the main conversation learns of a subtask: the line that was typed, and the last answer. */
function summaryOfSubtask(job: Job, line: string, messages: readonly Message[]): Message[] {
  // What a mod took out of the prompt may be in the line's arguments too.
  const wasSentWhole = messages[0]!.text.includes(job.prompt);
  const text = wasSentWhole ? line : `/${splitTypedLine(line).name}`;
  return [{ role: "user", text }, messages.at(-1)!];
}

/**
 * Runs a job in a conversation of its own, which starts with the chat's agent and model. A job that `continuesMain`
 * also starts with the main conversation's messages, and adds all of its own to them.
 */
async function runApart(
  chat: Chat,
  job: Job,
  line: string,
  { continuesMain }: { continuesMain: boolean },
  context: Context,
): Promise<void> {
  const hasOwnProcess = await needsOwnProcess(chat.destination, job, context);
  const agent = hasOwnProcess ? await connectAgent(chat.destination, job, context) : chat.agent;
  let conversation: Conversation | undefined;
  try {
    const extras = sessionExtrasFor(chat.destination, agent, job, context);
    conversation = await Conversation.open(agent, chat.destination, context, extras);
    const { session } = conversation;
    if (continuesMain) conversation.addUnseen(chat.main.messages);
    await applyRouting(agent, session, chat.usualRouting, context);
    const routing = routingFor(job, agent, chat, context);
    await applyRouting(agent, session, routing, context);
    requireNoWarnings(context);

    const earlierCount = conversation.messages.length;
    const liveRouting = () => ({ agent: chat.usualRouting.agent, model: currentModel(agent, session) });
    await sendJob(conversation, job, chat, { ...context, liveRouting });
    if (context.signal?.aborted) return;
    const added = conversation.messages.slice(earlierCount);
    chat.main.addUnseen(continuesMain ? added : summaryOfSubtask(job, line, added));
  } finally {
    if (conversation) await agent.closeSession(conversation.session.sessionId);
    if (hasOwnProcess) await agent.end();
  }
}

/** Runs a command, and shows its output or sends its prompts. While the agent is busy, a prompt is an error. */
export async function runCommand(
  chat: Chat,
  resolved: Resolved,
  line: string,
  { isAgentBusy }: { isAgentBusy: boolean },
  context: Context,
): Promise<void> {
  const isHidden = resolved.kind === "code" && resolved.command.showInTranscript === false;
  if (!isHidden) chat.screen.echo(line);

  const call = await openCommand(resolved, context);
  const result = await call({ input: resolved.input, piped: null, withSystem: true });
  if (result.type === "prompt" && isAgentBusy) {
    throw new Failure(`/${result.name} ran while the agent was busy, so it may not return a prompt`);
  }

  const jobs = await jobsFor(result, asConnected(chat.destination, chat.agent), {}, context);
  if (!jobs.length && textOf(result)) chat.screen.printLines(textOf(result));
  if (result.type === "output" && !result.success) chat.markFailed();
  for (const job of jobs) {
    if (context.signal?.aborted) break;
    const isSubtask = job.subtask || jobs.length > 1;
    // A conversation that has begun takes no system prompt.
    const needsOwnConversation = isSubtask || passesSystemPrompt(chat.destination, chat.agent, job);
    if (needsOwnConversation) await runApart(chat, job, line, { continuesMain: !isSubtask }, context);
    else await runInMainConversation(chat, job, context);
  }
}

/** Finds the command that a line calls. Null if it is one of the agent's own commands, which the agent must run. */
export async function resolveLine(line: string, agent: AcpAgent, context: Context): Promise<Resolved | null> {
  const commandLine = splitTypedLine(line);
  let resolved: Resolved;
  try {
    resolved = await resolveCommand(commandLine, context);
  } catch (error) {
    // Any other status means that slash has no such command, or has none unless the project is trusted.
    if (asFailure(error).status !== EXIT.failed && await agent.offers(commandLine.name)) return null;
    throw error;
  }
  if (resolved.kind !== "built-in" || !needsConversation(resolved.name)) return resolved;
  if (await agent.offers(commandLine.name)) return null;
  throw new Failure(`${agent.label} does not offer /${resolved.name}`);
}

/** Does what a line asks, once its turn has come. */
export async function takeTurn(chat: Chat, line: string, context: Context): Promise<void> {
  if (!isCommand(line)) {
    chat.screen.echo(line);
    await sendAndShow(chat.main, line, chat, context, { isTyped: true });
    return;
  }

  const resolved = await resolveLine(line, chat.agent, context).catch((error) => {
    // The error should appear under the line that caused it.
    chat.screen.echo(line);
    throw error;
  });
  if (resolved) return await runCommand(chat, resolved, line, { isAgentBusy: false }, context);

  // The line is sent exactly as it was typed, so that the agent runs its own command.
  chat.screen.echo(line);
  await showTurn(chat, (onText) => chat.agent.prompt(chat.main.session.sessionId, line, onText, context.signal));
}
