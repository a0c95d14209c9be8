// The rules for what a host refuses, passes over or takes for plain text.
import assert from "node:assert/strict";
import { it } from "node:test";
import { checkAll } from "../../../core/check/check_path.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { GO, inMemory, WORKSPACE } from "../../support/in_memory.ts";

const markdown = (header, body = "Go on.") => `---\n${header}\n---\n${body}\n`;
const DESCRIBED = markdown("description: Goes");
const claudeSkill = (body) => ({ ".claude/skills/go/SKILL.md": markdown("description: Goes", body) });
const hinted = (hint, body) => GO.claude(markdown(`argument-hint: ${hint}`, body));
const manifest = (keys) => ({ ".claude-plugin/plugin.json": JSON.stringify({ name: "kit", ...keys }) });
const listing = (keys, metadata = {}) => ({
  ".claude-plugin/marketplace.json": JSON.stringify({ metadata, plugins: [{ name: "kit", source: "./", ...keys }] }),
});
const agent = (header, folder = ".opencode/agents") => ({ [`${folder}/critic.md`]: markdown(header) });
const forgeItem = (line) => ({ "forge.yaml": `commands:\n  - name: go\n    description: Goes\n    ${line}\n` });

/** For each rule, the files in which it must find one fault, and those in which it must find none. */
const CASES = {
  "dead-block": {
    faulty: [
      GO.claude("分支：!`git branch`"),
      GO.claude("On a branch (!`git branch`)"),
      GO.claude("**Branch:**!`git branch`"),
      GO.claude("- **Status**: `!git status`"),
      GO.opencode("Changes:\n\n`!git status --short`\n"),
      GO.gemini("Folder: `!pwd`"),
    ],
    fine: [
      GO.opencode("分支：!`git branch`"),
      GO.claude("Stop!`go` is next. Write `a:!` or `b`."),
      GO.claude("The syntax (!`command`) runs a command."),
      GO.claude("Avoid: `!important`\n- `!user`\nUse `!git status` there."),
      GO.claude("Ask the user to type: `!gh auth login`"),
      GO.claude("```\n`!git status`\n```"),
      GO.cursor("Status: `!git status`"),
    ],
  },
  "misspelt-placeholder": {
    faulty: [
      GO.opencode("Start {argument}."),
      GO.claude("Fix {ARGUMENTS}"),
      GO.gemini("Fix {args}"),
      GO.claude("```sh\nuv run score {argument} --json\n```"),
    ],
    fine: [
      GO.claude("Fix $ARGUMENTS, and say Fixed {args}"),
      GO.claude('Write `f"{args}"`'),
      GO.gemini("Fix {{args}}"),
      GO.claude("```\nERROR: No track {argument}\n```"),
    ],
  },
  "unfilled-variable": {
    faulty: [
      claudeSkill("Run ${CLAUDE_SKILL_ROOT}/a and ${CLAUDE_SKILL_ROOT}/b"),
      claudeSkill('Run `"$CLAUDE_SKILL_DIR"/a`'),
      GO.claude("!`$CLAUDE_PLUGIN_ROOT/a`"),
      GO.claude("Run ${CLAUDE_SKILL_DIR}/a"),
    ],
    fine: [
      claudeSkill("Run ${CLAUDE_SKILL_DIR}/a, ${CLAUDE_PLUGIN_ROOT}/b or ${CLAUDE_PLUGIN_ROOT:-.}/c"),
      GO.claude("In hooks.json, run $CLAUDE_PLUGIN_ROOT/a"),
      GO.claude("CLAUDE_PLUGIN_ROOT=.; $CLAUDE_PLUGIN_ROOT/a"),
      GO.claude("Nothing sets $CLAUDE_PLUGIN_ROOT."),
    ],
  },
  "optional-position": {
    faulty: [
      hinted("<issue> [reason]", "Close $0: $1"),
      hinted("[issue] [optional reason]", "Close $1: $2"),
      GO.claude("Close $0. Reason: `$1` (optional)"),
      GO.claude("If $0 is empty, use main."),
    ],
    fine: [
      hinted("[issue] [reason]", "Close $0: $1"),
      hinted("<issue> [reason]", "Close $0: !`echo $1`"),
      hinted("<issue> [reason]\narguments: issue reason", "Close $issue: $reason"),
      GO.opencode(markdown('argument-hint: "<issue> [reason]"', "Close $1: $2")),
    ],
  },
  "unrendered-default": {
    faulty: [forgeItem("prompt: Double {{event.value}}"), forgeItem("value: Double {{ parameters }}")],
    fine: [forgeItem("prompt: Explain {{#each}}"), GO.forge(markdown("name: go\nprompt: a {{parameters}}"))],
  },
  "unseen-command": {
    faulty: [
      { ".gemini/commands/go.md": "Review {{args}}" },
      { "/home/.gemini/commands/go.md": DESCRIBED },
      { ".claude/command/go.md": DESCRIBED },
      { ".claude/commands/go.toml": 'prompt = "Go"' },
      { ".codex/commands/go.md": DESCRIBED },
      { ".codex/prompts/git/go.md": DESCRIBED },
      { ".github/prompts/go.md": DESCRIBED },
    ],
    fine: [
      { ".gemini/commands/README.md": "Write {{args}}", ".gemini/commands/style.md": "Be brief." },
      { ".opencode/command/go.md": DESCRIBED },
      { ".github/commands/go.toml": 'prompt = "Go"' },
      { ".claude/commands/ruff.toml": "[lint]\n" },
    ],
  },
  "rejected-agent": {
    faulty: [
      agent("tools: Read, Grep"),
      agent("color: teal", ".opencode/agent/team"),
      agent("mode: agent", "/home/.config/opencode/agents"),
    ],
    fine: [
      agent('tools:\n  write: false\ncolor: "#008080"\ntemperature: 0.5'),
      agent("tools: Read, Grep", ".claude/agents"),
    ],
  },
  "rejected-manifest": {
    faulty: [
      manifest({ name: "two words" }),
      manifest({ name: undefined }),
      manifest({ version: 1 }),
      manifest({ dependencies: {} }),
      manifest({ commands: ["a.md", "b.md"] }),
      manifest({ commands: { go: "./go.md" } }),
      manifest({ commands: { go: { source: "go.md" } } }),
      manifest({ skills: [{ path: "./skills" }] }),
      manifest({ agents: "./agents" }),
      listing({ source: "kit" }),
      listing({ skills: ["a"] }),
      listing({ author: "Acme" }),
    ],
    fine: [
      manifest({ skills: ".", hooks: {}, commands: { go: { content: "Go" } } }),
      manifest({ commands: "../tasks" }),
      listing({ source: "." }),
      listing({ source: { source: "github" } }),
      listing({ source: "kit" }, { pluginRoot: "./plugins" }),
      { ".codex-plugin/plugin.json": '{ "name": "kit", "skills": "skills" }' },
    ],
  },
  "invalid-manifest": {
    faulty: [manifest({ author: "Acme" }), manifest({ repository: { url: "" } }), manifest({ homepage: "" })],
    fine: [manifest({ author: { name: "Acme" }, keywords: ["a"], homepage: "https://example.com" })],
  },
  "host-rejects": {
    faulty: [{ ".codex/skills/go/SKILL.md": markdown("description: Goes\nmetadata: by hand") }, {
      ".agents/skills/go/SKILL.md": markdown("name: go\ndescription: Goes\nmetadata:\n  - a"),
    }],
    fine: [
      { ".codex/skills/go/SKILL.md": markdown("description: Goes\nmetadata:\n  by: hand") },
      { ".codex/skills/go/SKILL.md": markdown('description: Goes\nmetadata: {"by": {"a": ["hand"]}}') },
      { ".claude/skills/go/SKILL.md": markdown("description: Goes\nmetadata: by hand") },
    ],
  },
};

for (const [rule, { faulty, fine }] of Object.entries(CASES)) {
  for (const files of [...faulty, ...fine]) {
    const isFaulty = faulty.includes(files);
    it(`${rule} ${isFaulty ? "finds" : "passes"} ${JSON.stringify(files).slice(0, 130)}`, async () => {
      const { findings } = await inMemory(files).answer(checkAll(HOSTS, WORKSPACE));
      assert.equal(findings.filter((finding) => finding.rule === rule).length, isFaulty ? 1 : 0);
    });
  }
}
