import type { AcpAgent, AcpSession } from "../../adapters/acp/acp_agent.ts";
import { applyRouting } from "../../adapters/acp/routing.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import type { Destination } from "../../core/agents/destination.ts";
import { plainJob, routingOfChoice } from "../../core/agents/jobs.ts";
import { asPlainMessage, withEarlierMessages } from "../../core/agents/transcript.ts";
import { paragraphs } from "../../core/base/text.ts";
import { TARGETS } from "../../core/hosts/targets.ts";
import { MAIN_CONVERSATION, type Message } from "../../core/model/code/plugin_protocol.ts";
import type { SessionExtras } from "../../core/model/target.ts";
import { escapeMentions } from "../pipeline/agents/start_agent.ts";
import type { Context } from "../pipeline/context.ts";
import type { Conversations, OnText } from "../pipeline/plugins/mod_services.ts";

/** Keeps the agent from expanding the files and skills that a text happens to name. */
type Escape = (text: string) => Promise<string>;

/** One session with an agent, and the messages in it so far. */
export class Conversation {
  readonly messages: Message[] = [];
  /** Messages of the conversation that the agent has not seen. They are sent along with the next one. */
  #unseen: Message[] = [];
  /** A session takes one turn at a time, so each message waits for this. */
  #lastTurn: Promise<unknown> = Promise.resolve();

  static async open(agent: AcpAgent, to: Destination, context: Context, extras?: SessionExtras): Promise<Conversation> {
    const escape: Escape = (text) => escapeMentions(to, text, context);
    return new Conversation(agent, await agent.newSession(extras), escape);
  }

  private constructor(readonly agent: AcpAgent, readonly session: AcpSession, private readonly escape: Escape) {}

  /**
   * Sends a message in such a way that the agent will not take it for a command, and returns the answer. The agent may
   * expand mentions only in a message that `isTyped` by the user.
   */
  send(text: string, onText: OnText, signal?: AbortSignal, isTyped = false): Promise<string> {
    const turn = this.#lastTurn.then(() => this.#takeTurn(text, isTyped, onText, signal));
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  /** Adds messages that were exchanged elsewhere. The agent sees them with the next message that is sent. */
  addUnseen(messages: readonly Message[]): void {
    this.messages.push(...messages);
    this.#unseen.push(...messages);
  }

  /** Opens another conversation that starts with the same messages. */
  async fork(): Promise<Conversation> {
    const copiedSession = await this.agent.forkSession(this.session.sessionId);
    const fork = new Conversation(this.agent, copiedSession ?? await this.agent.newSession(), this.escape);
    fork.messages.push(...this.messages);
    // An agent that cannot copy a session has seen none of the messages in the new one.
    fork.#unseen = copiedSession ? [...this.#unseen] : [...this.messages];
    return fork;
  }

  async #takeTurn(text: string, isTyped: boolean, onText: OnText, signal?: AbortSignal): Promise<string> {
    const earlier = withEarlierMessages(this.#unseen, "");
    this.#unseen = [];
    this.messages.push({ role: "user", text });
    const prompt = asPlainMessage(paragraphs(await this.escape(earlier), isTyped ? text : await this.escape(text)));

    let answer = "";
    function collect(part: string): void {
      answer += part;
      onText(part);
    }
    await this.agent.prompt(this.session.sessionId, prompt, collect, signal);
    this.messages.push({ role: "assistant", text: answer });
    return answer;
  }
}

/** Gives mods the chat's main conversation, and the forks that they make of it. */
export function conversationsForMods(main: Conversation, destination: Destination, context: Context): Conversations {
  const byId = new Map([[MAIN_CONVERSATION, main]]);
  return {
    history: (id) => byId.get(id)?.messages ?? [],
    async fork(id) {
      const fork = await byId.get(id)!.fork();
      byId.set(fork.session.sessionId, fork);
      return fork.session.sessionId;
    },
    async send(id, text, onText, signal) {
      await byId.get(id)!.send(text, onText, signal);
    },
    async setModel(id, choice) {
      const routing = routingOfChoice(choice, destination, TARGETS, (message) => warn(context, message));
      const settings = { ...plainJob("", {}), ...routing, maySetMode: false };
      await applyRouting(main.agent, byId.get(id)!.session, settings, context);
    },
  };
}
