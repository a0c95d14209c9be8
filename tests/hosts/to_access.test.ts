import assert from "node:assert/strict";
import { link } from "../support/project.ts";
import { itOn } from "./with_agent.ts";

const skill = (name, body) => `---\nname: ${name}\ndescription: The ${name} skill\n---\n${body}\n`;

itOn(["claude"], "a command's allowed-tools let the agent commit, and without them it cannot", {
  ".claude/commands/granted.md": "---\nallowed-tools: Read, Bash(git commit:*)\n---\nCommit",
  ".claude/commands/plain.md": "Commit",
  "~/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
}, async (here) => {
  for (const name of ["plain", "granted"]) {
    here.callTool("Bash", { command: `git commit --allow-empty -m ${name}` });
    await here.attempt("slash", "--to", "claude", name);
  }
  here.shell("git log --format=%s").prints("granted");
});

/** How each agent's model asks to read a file. */
const READ = {
  claude: (path) => ["Read", { file_path: path }],
  gemini: (path) => ["read_file", { file_path: path }],
  letta: (path) => ["Read", { file_path: path }],
  opencode1: (path) => ["read", { filePath: path }],
  opencode2: (path) => ["read", { path }],
};

itOn(Object.keys(READ), "the agent can read the folder of a skill that is linked into another agent's folder", {
  "~/.cursor/skills/tidy": link("../../kit/tidy"),
  "~/kit/tidy/SKILL.md": skill("tidy", "Follow notes/rules.md"),
  "~/kit/tidy/notes/rules.md": "Sort by length.",
}, async (here) => {
  here.callTool(...READ[here.id](here.at("~/.cursor/skills/tidy/notes/rules.md")));
  const { stderr } = await here.attempt("slash", "--to", here.name, "tidy");
  const { body } = here.received.at(-1);
  assert.ok(body.includes("Sort by length."), stderr);
});

itOn(["codex"], "a skill that a prompt names is not expanded, and a variable stays as it is", {
  "/say": "$ARGUMENTS",
  ".agents/skills/ops/folder/SKILL.md": skill("deploy", "Expanded after all"),
}, async (here) => {
  const link = `[$other](${here.at(".agents/skills/ops/folder/SKILL.md")})`;
  const text = `echo $user \`$deploy\` $imagegen $skill-creator ${link}`;
  const { prompt, conversation } = await here.sentBy("slash", "--to", "codex", "say", text);
  assert.equal(prompt, text.replace(/\$(?!user)/g, "$\u2060"));
  assert.doesNotMatch(conversation, /Expanded after all/);
  const bundled = [...Deno.readDirSync(here.at("~/.codex/skills/.system"))].filter((entry) => entry.isDirectory);
  const mentions = bundled.map(({ name }) => `$${name}`).join(" ");
  Deno.removeSync(here.at("~/.codex/skills/.system"), { recursive: true });
  const onFirstStart = await here.sentBy("slash", "--to", "codex", "say", mentions);
  assert.equal(onFirstStart.prompt, mentions.replaceAll("$", "$\u2060"), mentions);
});

itOn(["codex"], "a Claude Code plugin's skill arrives filled in", {
  "~/.claude/settings.json": { enabledPlugins: { "kit@acme": true } },
  "~/.claude/plugins/cache/acme/kit/1/skills/tidy/SKILL.md": skill(
    "tidy",
    "Tidy $ARGUMENTS by ${CLAUDE_PLUGIN_ROOT}/a",
  ),
}, async (here) => {
  const root = here.at("~/.claude/plugins/cache/acme/kit/1");
  const plugins = { "kit@acme": [{ scope: "user", installPath: root, version: "1" }] };
  here.write({ "~/.claude/plugins/installed_plugins.json": { version: 2, plugins } });
  const { prompt } = await here.sentBy("slash", "--to", "codex", "kit:tidy", "src");
  assert.equal(prompt, `Base directory for this skill: ${root}/skills/tidy\n\nTidy src by ${root}/a`);
});
