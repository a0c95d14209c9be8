import type { AcpAgent, Opened } from "../../adapters/acp/connection.ts";
import { asPlainMessage, withEarlier } from "../../core/agents/transcript.ts";
import { MAIN_CONVERSATION, type Message } from "../../core/model/plugin_protocol.ts";
import type { Conversations, OnText } from "../pipeline/plugins/mod_hooks.ts";

/** One session of the agent's. */
export interface Conversation {
  readonly session: Opened;
  readonly messages: Message[];
  /** Messages that belong to it but that the agent has not seen. They go with the next one. */
  readonly unseen: Message[];
  /** A session takes one turn at a time. */
  turn: Promise<unknown>;
}

export async function newConversation(agent: AcpAgent): Promise<Conversation> {
  return { session: await agent.open(), messages: [], unseen: [], turn: Promise.resolve() };
}

/** Sends a message that the agent will not take for a command, and gives the answer. */
export function say(
  agent: AcpAgent,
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
export function conversationsOf(agent: AcpAgent, main: Conversation): Conversations {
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
