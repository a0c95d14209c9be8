// The programs through which Claude Code and Codex speak ACP. Each brings its own copy of its agent.
import { join } from "node:path";
import { prefixOf } from "./install.ts";

/** The releases that `slash chat` is proven against, by the agent whose offline settings they read. */
export const ADAPTERS = {
  claude: { name: "claude-agent-acp", npm: "@agentclientprotocol/claude-agent-acp@0.117.1" },
  codex: { name: "codex-acp", npm: "@agentclientprotocol/codex-acp@2.14.1" },
} as const;

type Adapter = typeof ADAPTERS[keyof typeof ADAPTERS];

/** Codex's adapter takes only the models on its own list, which has these two. */
export const CODEX_MODELS = { usual: "gpt-5.5", other: "gpt-5.6-luna" } as const;

export function adapterProgram(adapter: Adapter): string {
  return join(prefixOf(adapter.npm), "node_modules", ".bin", adapter.name);
}
