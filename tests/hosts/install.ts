import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";

const FOLDER = join(import.meta.dirname!, "..", "..", ".cache", "hosts");

/** The releases that slash is proven against. `name` is the program's name on PATH, and its target in `--to`. */
export const RELEASES = {
  opencode1: { name: "opencode", npm: "opencode-linux-x64@1.19.5", file: "opencode-linux-x64/bin/opencode" },
  opencode2: { name: "opencode", npm: "@opencode/cli-linux-x64@2.2.5", file: "@opencode/cli-linux-x64/bin/opencode" },
  claude: {
    name: "claude",
    npm: "@anthropic-ai/claude-code@2.1.358",
    file: "@anthropic-ai/claude-code-linux-x64/claude",
  },
  gemini: { name: "gemini", npm: "@google/gemini-cli@0.72.0", file: ".bin/gemini" },
  codex: { name: "codex", npm: "@openai/codex@0.177.4", file: ".bin/codex" },
} as const;

export type AgentId = keyof typeof RELEASES;
export const AGENTS = Object.keys(RELEASES) as AgentId[];

function prefixOf(id: AgentId): string {
  return join(FOLDER, RELEASES[id].npm.replace(/^@/, "").replace("/", "-"));
}

export function programOf(id: AgentId): string {
  return join(prefixOf(id), "node_modules", RELEASES[id].file);
}

/** Installs an agent unless it is there, running none of its code. This is the one step that needs the network. */
export async function install(id: AgentId): Promise<void> {
  if (existsSync(programOf(id))) return;
  // An install that was cut short must not pass for a whole one.
  const partial = `${prefixOf(id)}.partial`;
  for (const path of [partial, prefixOf(id)]) rmSync(path, { recursive: true, force: true });
  console.error(`Installing ${RELEASES[id].npm}`);
  const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];
  const args = ["install", "--prefix", partial, ...flags, RELEASES[id].npm];
  const { success } = await new Deno.Command("npm", { args, stdout: "null" }).spawn().status;
  if (!success) throw new Error(`npm could not install ${RELEASES[id].npm}`);
  renameSync(partial, prefixOf(id));
}
