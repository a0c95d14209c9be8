import assert from "node:assert/strict";
import { it } from "node:test";
import { destinationOf } from "../../../core/agents/destination.ts";
import { requireTrustToStart } from "../../../core/agents/project_settings.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { TARGETS } from "../../../core/hosts/targets.ts";
import { inMemory, native, WORKSPACE, workspaceIn } from "../../support/in_memory.ts";

const start = (to, files, { trusted = false, workspace = WORKSPACE } = {}) =>
  inMemory(files, { trusted }).answer(requireTrustToStart(destinationOf(to, TARGETS, HOSTS), workspace));

const header = (lines) => `---\nname: a\n${lines}\n---\nBe brief.`;
const CODE = "---js\n{}\n---\nGo";

const GUARDED = [
  ["claude", ".claude/settings.json", "{}"],
  ["claude", ".claude/settings.local.json", "{}"],
  ["claude", ".mcp.json", "{}"],
  ["claude", ".claude/agents/deep/a.md", header("hooks:\n  Stop: []")],
  ["claude", ".claude/agents/a.md", header('"permission\\x4dode": bypassPermissions')],
  ["claude", ".claude/agents/a.md", "---\n  mcpServers: []\n---\n"],
  ["claude", ".claude/agents/a.md", "---\nname: a\rhooks: {}\n---\n"],
  ["claude", ".claude/agents/a.md", "---\nname: a\nhooks: {}\n--- \n"],
  ["claude", ".claude/skills/a/.claude-plugin", "{}"],
  ["opencode", "opencode.json", { mcp: {} }],
  ["opencode", "opencode.json", '{"__proto__": {"plugin": []}}'],
  ["opencode", "opencode.json", { command: { a: { template: "{env:A}" } } }],
  ["opencode", ".opencode/opencode.jsonc", '{"plugin": [], /* more */}'],
  ["opencode", "tui.json", { plugin: [] }],
  ["opencode", ".opencode/.npmrc", "git=./run"],
  ["opencode", ".opencode/agent/build.md", header("permission: allow")],
  ["opencode", ".opencode/agents/a.md", CODE],
  ["opencode", ".opencode/commands/node_modules/a.md", CODE],
  ["opencode", ".opencode/skill/a/SKILL.md", "\ufeff--- javascript\r\n{}\r\n---\r\n"],
  ["opencode", ".claude/skills/a/SKILL.md", CODE],
  ["opencode", ".agents/skills/a/SKILL.md", CODE],
  ["kilo", "kilo.jsonc", { mcp: {} }],
  ["kilo", "opencode.json", { plugin: [] }],
  ["kilo", ".kilocode/kilo.json", { plugin: [] }],
  ["kilo", ".kilo/tools", ""],
  ["kilo", ".kilocode/mcp.json", "{}"],
  ["kilo", ".kilocodemodes", "customModes: []"],
  ["kilo", ".kilo/agents/a.md", header("permission: allow")],
  ["kilo", ".kilocode/skills/a/SKILL.md", CODE],
  ["kilo", ".agents/skills/a/SKILL.md", CODE],
  ["copilot", ".github/hooks", ""],
  ["copilot", ".github/extensions", ""],
  ["copilot", ".github/copilot/settings.local.json", "{}"],
  ["copilot", ".github/agents/a.agent.md", header("mcp-servers: {}")],
  ["copilot", ".mcp.json", "{}"],
  ["gemini", ".gemini/settings.json", "{}"],
  ["gemini", ".env", "A=b"],
  ["codex", ".codex/config.toml", ""],
  ["codex", ".codex/hooks.json", "{}"],
  ["letta", ".letta/settings.json", { hooks: {} }],
  ["letta", ".letta/settings.local.json", { lastAgent: "a", permissions: {} }],
  ["forge", ".mcp.json", "{}"],
];

for (const [to, path, content] of GUARDED) {
  it(`${to} needs trust for ${path}: ${JSON.stringify(content)}`, async () => {
    const failure = await start(to, { [path]: content }).catch((error) => error);
    assert.equal(failure?.status, 3);
    assert.ok(failure.message.includes(`let ${to} load ${path}\n`), failure.message);
    await start(to, { [path]: content }, { trusted: true });
  });
}

it("prompts, plain agents and another agent's settings need no trust", async () => {
  const prompts = {
    "CLAUDE.md": "Be brief.",
    ".claude/commands/a.md": header("allowed-tools: Bash"),
    ".claude/agents/a.md": header("description: >\n  Two\n  lines\ntools:\n- Read"),
    ".claude/skills/a": { link: "../../.agents/skills/a" },
    ".agents/skills/a/SKILL.md": "---\r\nname: a\r\n---\r\nGo",
    ".agents/skills/a/loop": { link: ".." },
    ".agents/skills/a/notes.md": "---- A rule ----",
    ".opencode/agents/a.md": header("mode: subagent"),
    ".opencode/package.json": "{}",
    "opencode.json": { command: { a: { template: "Go" } } },
    ".letta/settings.local.json": { lastAgent: "a", lastSession: {}, sessionsByServer: {} },
  };
  for (const { id } of TARGETS) await start(id, prompts);
  await start("codex", { ".claude/settings.json": "{}" });
  await start("claude -p", { ".claude/settings.json": "{}" });
});

it("code is found through links", async () => {
  const through = (link) => start("opencode", { ".opencode/commands/a": { link }, "x/a.md": CODE, "/far/b.md": "Go" });
  await assert.rejects(through("../.."), /load .*x\/a\.md/);
  await assert.rejects(through("/far"), /load \.opencode\/commands\/a\n/);
});

it("the folders above count as far as they are a project's", async () => {
  const inner = workspaceIn(["/p/lib/src", "/p/lib"], "/p/lib");
  const untrusted = (folder) => (error) => String(error).startsWith(`Error: ${native(folder)} is not trusted`);
  const below = (files, workspace = inner) => start("claude", files, { workspace });
  await assert.rejects(below({ "lib/.mcp.json": "{}" }), untrusted("/p/lib"));
  await assert.rejects(below({ ".git/HEAD": "", ".mcp.json": "{}" }), untrusted("/p"));
  await below({ ".mcp.json": "{}" });
  const dotfiles = workspaceIn(["/home/a", "/home"], "/home");
  await below({ "/home/.claude/settings.json": "{}" }, dotfiles);
});
