import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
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
  letta: { name: "letta", npm: "@letta-ai/letta-code@0.34.98", file: ".bin/letta" },
  qwen: { name: "qwen", npm: "@qwen-code/qwen-code@0.24.4", file: ".bin/qwen" },
  cline: { name: "cline", npm: "@cline/cli-linux-x64@3.0.76", file: "@cline/cli-linux-x64/bin/cline" },
  kilo: { name: "kilo", npm: "@kilocode/cli-linux-x64@7.7.9", file: "@kilocode/cli-linux-x64/bin/kilo" },
  copilot: { name: "copilot", npm: "@github/copilot-linux-x64@1.0.102", file: "@github/copilot-linux-x64/copilot" },
  pi: { name: "pi", npm: "@earendil-works/pi-coding-agent@1.11.0", file: ".bin/pi" },
  llm: { name: "llm", conda: "llm=0.28" },
} as const;

export type AgentId = keyof typeof RELEASES;
export const AGENTS = Object.keys(RELEASES) as AgentId[];
/** The agents that `--to` takes. */
export const TARGETS = AGENTS.filter((id) => id !== "cline");

/** Some agents need a newer Node than many machines have. */
const NODE = "nodejs=26.10.0";

/** The runtime whose API slash offers a part of. */
export const BUN = "@oven/bun-linux-x64@1.5.0";

export function prefixOf(release: string): string {
  return join(FOLDER, release.replace(/^@/, "").replace("/", "-").replace("=", "@"));
}

export function programOf(id: AgentId): string {
  const release = RELEASES[id];
  if ("conda" in release) return join(prefixOf(release.conda), "bin", release.name);
  return join(prefixOf(release.npm), "node_modules", release.file);
}

export function newerNode(): string {
  return join(prefixOf(NODE), "bin", "node");
}

export function bunProgram(): string {
  return join(prefixOf(BUN), "node_modules", "@oven/bun-linux-x64/bin/bun");
}

async function runInstaller(program: string, args: string[], release: string): Promise<void> {
  console.error(`Installing ${release}`);
  const { success } = await new Deno.Command(program, { args, stdout: "null" }).spawn().status;
  if (!success) throw new Error(`${program} could not install ${release}`);
}

export async function installFromNpm(release: string): Promise<void> {
  const prefix = prefixOf(release);
  if (existsSync(prefix)) return;
  // An install that was cut short must not pass for a whole one.
  const partial = `${prefix}.partial`;
  rmSync(partial, { recursive: true, force: true });
  const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];
  await runInstaller("npm", ["install", "--prefix", partial, ...flags, release], release);
  renameSync(partial, prefix);
}

async function installFromCondaForge(release: string): Promise<void> {
  const prefix = prefixOf(release);
  // Such a folder cannot be moved, so a file marks an install that ran to its end.
  const mark = join(prefix, "installed");
  if (existsSync(mark)) return;
  rmSync(prefix, { recursive: true, force: true });
  const flags = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  await runInstaller("micromamba", ["create", "--prefix", prefix, ...flags, release], release);
  writeFileSync(mark, "");
}

/** Installs an agent unless it is there, running none of its code. This is the one step that needs the network. */
export async function install(id: AgentId): Promise<void> {
  const release = RELEASES[id];
  if (id === "letta" || id === "pi" || id === "qwen") await installFromCondaForge(NODE);
  if ("conda" in release) await installFromCondaForge(release.conda);
  else await installFromNpm(release.npm);
}
