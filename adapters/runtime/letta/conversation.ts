import { isRecord } from "../../../core/base/is_record.ts";
import { paragraphs } from "../../../core/base/text.ts";
import { lettaTarget } from "../../../core/hosts/letta/target.ts";
import { MAIN_CONVERSATION, type Progress } from "../../../core/model/code/plugin_protocol.ts";
import type { Registry } from "../registry.ts";
import { textOfContent, type UserObject } from "../user_values.ts";
import { tracked } from "./background.ts";

/** How many messages `getHistory` gives by default, and at most. */
const USUAL_HISTORY = 100;
const LONGEST_HISTORY = 500;

/** The titles that mods have given to conversations, by id. */
const titles = new Map<string, string>();

export function titleOf(conversation: string): string | null {
  return titles.get(conversation) ?? null;
}

function toLettaMessage(role: string, text: string): object {
  return { message_type: `${role}_message`, content: [{ type: "text", text }] };
}

/** A mod may send one message or a list of them, each a string or an object with `content`. */
export function textOfMessages(messages: unknown): string {
  const contents = [messages].flat().map((message) => isRecord(message) ? message.content : message);
  return paragraphs(...contents.map((content) => textOfContent(content) ?? ""));
}

/**
 * Sends text to the agent and gives its answer as a stream. The promise resolves only once the answer has begun, so that
 * when there is no agent it is the call that fails and not the stream.
 */
function streamAnswer(
  registry: Registry,
  conversation: string,
  text: string,
  signal?: AbortSignal,
): Promise<AsyncIterable<object>> {
  const begun = Promise.withResolvers<void>();
  const stream = new ReadableStream<object>({
    start(controller) {
      function progress(piece: Progress): void {
        controller.enqueue(toLettaMessage("assistant", piece.text));
        begun.resolve();
      }
      const sending = tracked(registry.parent("send", { conversation, text }, { progress, signal }));
      function finish(): void {
        controller.enqueue({ message_type: "stop_reason", stop_reason: "end_turn" });
        controller.close();
      }
      sending.then(begun.resolve, begun.reject);
      // Closing the stream throws if the mod has stopped reading it, which does no harm.
      sending.then(finish).catch((error) => controller.error(error));
    },
  });
  return begun.promise.then(() => stream);
}

/** `ctx.conversation.updateLlmConfig`. slash keeps no agent between calls, so an agent's model is the main conversation's. */
async function updateLlmConfig(registry: Registry, id: string, update: UserObject): Promise<void> {
  if (update.contextWindow !== undefined) {
    registry.note("updateLlmConfig: contextWindow is left out; the agent sets it");
  }
  const model = update.model ? String(update.model) : null;
  const variant = update.reasoningEffort ? String(update.reasoningEffort) : null;
  if (!model && !variant) return;
  const conversation = update.scope === "agent" ? MAIN_CONVERSATION : id;
  await tracked(registry.parent("setModel", { conversation, host: lettaTarget.id, model, variant }));
}

/** A mod's `ctx.conversation`. The messages themselves are kept by slash, outside this process. */
export function createConversation(registry: Registry, id: string): object {
  return {
    id,
    async fork() {
      const forkId = await tracked(registry.parent("fork", id));
      return createConversation(registry, forkId);
    },
    async getHistory({ limit = USUAL_HISTORY, order = "asc" } = {}) {
      const history = await registry.parent("history", id);
      const count = Number.isFinite(limit) ? Math.min(Math.max(1, Math.trunc(limit)), LONGEST_HISTORY) : USUAL_HISTORY;
      const messages = history.slice(-count).map(({ role, text }) => toLettaMessage(role, text));
      return order === "desc" ? messages.reverse() : messages;
    },
    sendMessageStream(messages: unknown, _options?: unknown, request?: { signal?: AbortSignal }) {
      return streamAnswer(registry, id, textOfMessages(messages), request?.signal);
    },
    updateTitle(title: string) {
      titles.set(id, title);
      return Promise.resolve();
    },
    updateLlmConfig: (update: UserObject) => updateLlmConfig(registry, id, update),
  };
}
