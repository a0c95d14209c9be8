import { isRecord } from "../../../../core/base/is_record.ts";
import { paragraphs } from "../../../../core/base/text.ts";
import { VERSION } from "../../../../core/base/version.ts";
import { MAIN_CONVERSATION } from "../../../../core/model/plugin_protocol.ts";
import type { Registry } from "../registry.ts";
import { textOfContent } from "../values.ts";

function letterOf(role: string, text: string): object {
  return { message_type: `${role}_message`, content: [{ type: "text", text }] };
}

/** Resolves once the answer has begun, so that having no agent rejects the call and not the stream. */
function sendMessageStream(
  { parent }: Registry,
  conversation: string,
  messages: unknown,
  signal?: AbortSignal,
): Promise<AsyncIterable<object>> {
  const texts = [messages].flat().map((message) => textOfContent(isRecord(message) ? message.content : message) ?? "");
  return new Promise((resolve, reject) => {
    const stream: ReadableStream<object> = new ReadableStream({
      start(controller) {
        const progress = (
          { text }: { text: string },
        ) => (controller.enqueue(letterOf("assistant", text)), resolve(stream));
        parent("send", { conversation, text: paragraphs(...texts) }, { progress, signal })
          .then(() => (resolve(stream), controller.close()), (error) => (reject(error), controller.error(error)))
          .catch(() => {}); // The mod stopped reading.
      },
    });
  });
}

function conversationOf(registry: Registry, id: string): object {
  return {
    id,
    fork: async () => conversationOf(registry, await registry.parent("fork", id)),
    async getHistory({ limit = Infinity, order = "asc" } = {}) {
      const messages = (await registry.parent("history", id)).map(({ role, text }) => letterOf(role, text)).slice(
        -limit,
      );
      return order === "desc" ? messages.reverse() : messages;
    },
    sendMessageStream: (messages: unknown, _options?: unknown, request?: { signal?: AbortSignal }) =>
      sendMessageStream(registry, id, messages, request?.signal),
    updateTitle: async () => {},
    updateLlmConfig: async () => {},
  };
}

/** What a mod's commands, tools and panels all see. */
export function contextOf(registry: Registry): Record<string, unknown> {
  const { cwd, agent, model } = registry.surroundings;
  return {
    app: { version: VERSION },
    cwd,
    workspace: { cwd, currentDir: cwd, projectDir: cwd },
    agent: { id: agent, name: null },
    model: { id: model, displayName: null, provider: null, reasoningEffort: null },
    sessionId: MAIN_CONVERSATION,
    conversation: conversationOf(registry, MAIN_CONVERSATION),
    memfs: { enabled: false, memoryDir: null },
    contextWindow: {
      size: 0,
      totalInputTokens: 0,
      totalOutputTokens: 0,
      usedPercentage: null,
      remainingPercentage: null,
      currentUsage: null,
    },
    cost: {
      totalDurationMs: 0,
      totalApiDurationMs: 0,
      totalCostUsd: null,
      totalLinesAdded: null,
      totalLinesRemoved: null,
    },
    reflection: { mode: null, stepCount: 0 },
    subagents: { list: () => [] },
    backgroundAgents: [],
    conversationSummary: null,
    lastRunId: null,
    toolset: null,
    systemPromptId: null,
    permissionMode: null,
    networkPhase: null,
    terminalWidth: null,
  };
}
