import type { Job } from "../../core/agents/jobs.ts";
import { asPlainMessage, withEarlier } from "../../core/agents/transcript.ts";
import { MAIN_CONVERSATION, type Message } from "../../core/code/protocol.ts";
import { asFailure } from "../../core/failure.ts";
import type { Agent, Opened } from "../agents/acp.ts";
import type { Conversations } from "../context.ts";

type OnText = (text: string) => void;
type Routing = Pick<Job, "agent" | "model">;

/** One session of the agent's. */
export interface Conversation {
  readonly session: Opened;
  readonly messages: Message[];
  /** Messages that belong to it but that the agent has not seen. They go with the next one. */
  readonly unseen: Message[];
  /** A session takes one turn at a time. */
  turn: Promise<unknown>;
}

export async function newConversation(agent: Agent): Promise<Conversation> {
  return { session: await agent.open(), messages: [], unseen: [], turn: Promise.resolve() };
}

/** Sets a session's agent or model, and returns how to set it back. Agents have two ways each to do this. */
async function choose(
  agent: Agent,
  { sessionId, configOptions, modes, models }: Opened,
  what: string,
  value: string,
): Promise<() => Promise<unknown>> {
  const option = configOptions?.find(({ id, category }) => id === what || category === what);
  const set = (value: unknown) =>
    option || what === "effort"
      ? agent.request("session/set_config_option", { sessionId, configId: option?.id ?? what, value })
      : agent.request(`session/set_${what}`, { sessionId, [`${what}Id`]: value });
  await set(value);
  const before = option?.currentValue ??
    (what === "mode" ? modes?.currentModeId : what === "model" && models?.currentModelId);
  return () => before ? set(before) : Promise.resolve();
}

/** Applies a routing to a session, as far as the agent takes it, and returns how to take it back. */
export async function applyRouting(
  agent: Agent,
  { session }: Conversation,
  routing: Routing,
  warn: OnText,
): Promise<() => Promise<void>> {
  const [model, effort] = routing.model?.split("#") ?? [];
  const undo: (() => Promise<unknown>)[] = [];
  for (const [what, value] of [["mode", routing.agent], ["model", model], ["effort", effort]] as const) {
    try {
      if (value) undo.unshift(await choose(agent, session, what, value));
    } catch (error) {
      warn(`the ${what === "mode" ? "agent" : what} "${value}" is left out: ${asFailure(error).message}`);
    }
  }
  return async () => {
    for (const step of undo) await step();
  };
}

/** Sends a message that the agent will not take for a command, and gives the answer. */
export function say(
  agent: Agent,
  conversation: Conversation,
  text: string,
  onText: OnText,
  signal?: AbortSignal,
): Promise<string> {
  const { session, messages, unseen } = conversation;
  const turn = conversation.turn.then(async () => {
    let answer = "";
    const whole = asPlainMessage(withEarlier(unseen.splice(0), text));
    messages.push({ role: "user", text });
    await agent.prompt(session.sessionId, whole, (part) => (answer += part, onText(part)), signal);
    messages.push({ role: "assistant", text: answer });
    return answer;
  });
  conversation.turn = turn.catch(() => {});
  return turn;
}

/** What mods see: the main conversation, and their forks of it. */
export function conversationsOf(agent: Agent, main: Conversation): Conversations {
  const all = new Map([[MAIN_CONVERSATION, main]]);
  return {
    history: (id) => all.get(id)?.messages ?? [],
    async fork(id) {
      const { session: { sessionId }, messages, unseen } = all.get(id)!;
      const copy = await agent.fork(sessionId);
      // An agent that cannot copy a session is told what was said.
      const fork = {
        session: copy ?? await agent.open(),
        messages: [...messages],
        unseen: [...copy ? unseen : messages],
        turn: Promise.resolve(),
      };
      all.set(fork.session.sessionId, fork);
      return fork.session.sessionId;
    },
    send: async (id, text, onText, signal) => void await say(agent, all.get(id)!, text, onText, signal),
  };
}
