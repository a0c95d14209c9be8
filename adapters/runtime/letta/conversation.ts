import { isRecord } from "../../../core/base/is_record.ts";
import { paragraphs } from "../../../core/base/text.ts";
import type { Progress } from "../../../core/model/plugin_protocol.ts";
import type { Registry } from "../registry.ts";
import { textOfContent } from "../user_values.ts";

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
      const sending = registry.parent("send", { conversation, text }, { progress, signal });
      sending.then(begun.resolve, begun.reject);
      // Closing the stream throws if the mod has stopped reading it, which does no harm.
      sending.then(() => controller.close()).catch((error) => controller.error(error));
    },
  });
  return begun.promise.then(() => stream);
}

/** A mod's `ctx.conversation`. The messages themselves are kept by slash, outside this process. */
export function createConversation(registry: Registry, id: string): object {
  return {
    id,
    async fork() {
      const forkId = await registry.parent("fork", id);
      return createConversation(registry, forkId);
    },
    async getHistory({ limit = Infinity, order = "asc" } = {}) {
      const history = await registry.parent("history", id);
      const messages = history.slice(-limit).map(({ role, text }) => toLettaMessage(role, text));
      return order === "desc" ? messages.reverse() : messages;
    },
    sendMessageStream(messages: unknown, _options?: unknown, request?: { signal?: AbortSignal }) {
      return streamAnswer(registry, id, textOfMessages(messages), request?.signal);
    },
    updateTitle: async () => {},
    updateLlmConfig: async () => {},
  };
}
