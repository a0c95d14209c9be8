import { VERSION } from "../../../core/base/version.ts";
import { type LiveRouting, MAIN_CONVERSATION } from "../../../core/model/code/plugin_protocol.ts";
import type { Registry } from "../registry.ts";
import { createConversation, titleOf } from "./conversation.ts";

const DEFAULT_AGENT_ID = "default";

function routingOf({ liveRouting, environment }: Registry): LiveRouting {
  return liveRouting ?? environment;
}

/** Mods keep their state under this id, so there always is one. */
export function agentIdOf(registry: Registry): string {
  return routingOf(registry).agent || DEFAULT_AGENT_ID;
}

/**
 * The part of `ctx` that a mod's commands, tools and panels all see. It has every field that Letta's has. Those that
 * only a running Letta could fill in are null, zero or empty.
 */
export function sharedContext(registry: Registry): Record<string, unknown> {
  const { cwd } = registry.environment;
  const { model } = routingOf(registry);
  return {
    app: { version: VERSION },
    cwd,
    workspace: { cwd, currentDir: cwd, projectDir: cwd },
    agent: { id: agentIdOf(registry), name: null },
    model: { id: model, displayName: null, provider: null, reasoningEffort: null },
    sessionId: MAIN_CONVERSATION,
    conversation: createConversation(registry, MAIN_CONVERSATION),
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
    conversationSummary: titleOf(MAIN_CONVERSATION),
    lastRunId: null,
    toolset: null,
    systemPromptId: null,
    permissionMode: null,
    networkPhase: null,
    terminalWidth: null,
  };
}
