// The programs through which Claude Code and Codex speak ACP. Each brings its own copy of its agent.
import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";

const FOLDER = join(import.meta.dirname!, "..", "..", ".cache", "hosts");

/** The releases that `slash chat` is proven against, by the agent whose offline settings they read. */
export const ADAPTERS = {
  claude: { name: "claude-agent-acp", npm: "@agentclientprotocol/claude-agent-acp@0.117.1" },
  codex: { name: "codex-acp", npm: "@agentclientprotocol/codex-acp@2.14.1" },
} as const;

type Adapter = typeof ADAPTERS[keyof typeof ADAPTERS];

/** Codex's adapter takes only the models on its own list, which has these two. */
export const CODEX_MODELS = { usual: "gpt-5.5", other: "gpt-5.6-luna" } as const;

function prefixOf({ npm }: Adapter): string {
  return join(FOLDER, npm.replace(/^@/, "").replace("/", "-"));
}

export function adapterProgram(adapter: Adapter): string {
  return join(prefixOf(adapter), "node_modules", ".bin", adapter.name);
}

/** Installs an adapter unless it is there, running none of its code. */
export async function installAdapter(adapter: Adapter): Promise<void> {
  if (existsSync(prefixOf(adapter))) return;
  // An install that was cut short must not pass for a whole one.
  const partial = `${prefixOf(adapter)}.partial`;
  rmSync(partial, { recursive: true, force: true });
  console.error(`Installing ${adapter.npm}`);
  const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];
  const args = ["install", "--prefix", partial, ...flags, adapter.npm];
  const { success } = await new Deno.Command("npm", { args, stdout: "null" }).spawn().status;
  if (!success) throw new Error(`npm could not install ${adapter.npm}`);
  renameSync(partial, prefixOf(adapter));
}
