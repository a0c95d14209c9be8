import assert from "node:assert/strict";
import { it } from "node:test";
import { checkAll, checkPaths } from "../../../core/check/check_path.ts";
import { asJson, inOrder } from "../../../core/cli/print/check/findings.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { inMemory, native, WORKSPACE, workspaceIn } from "../../support/in_memory.ts";

const skill = (name) => `---\nname: ${name}\ndescription: Does a thing\n---\nDo it.\n`;
const KIT = { "kit/.claude-plugin/plugin.json": { name: "kit" } };
const market = (...plugins) => ({ ".claude-plugin/marketplace.json": { name: "m", plugins } });
const brief = ({ file, line, rule }) => `${file}:${line} ${rule}`;

async function checked(files, search, options) {
  const { claimed, findings } = await inMemory({ ".git/HEAD": "", ...files }, options).answer(search);
  return [claimed.commands, ...inOrder(findings).map(asJson).map(brief)];
}

/** What a case shows, its files, the number of commands, and the findings. */
const TABLE = [
  ["a manifest that only names the usual folder", { "kit/.codex-plugin/plugin.json": { skills: "./skills/" } }, 0],
  [
    "a link out of a plugin",
    { "kit/.claude-plugin/plugin.json": { name: "kit", skills: "./s" }, "kit/s": { link: "../x" }, "x/a.txt": "" },
    0,
    "kit/.claude-plugin/plugin.json:1 manifest-path",
  ],
  [
    "a plugin's references to its own files, and not those to its users' files",
    { ...KIT, "kit/commands/go.md": "See @ROADMAP.md\nand @${CLAUDE_PLUGIN_ROOT}/gone.md" },
    1,
    "kit/commands/go.md:2 missing-reference",
  ],
  ["skills at any depth", { "a/b/x/SKILL.md": skill("x"), "skills/.curated/y/SKILL.md": skill("y") }, 2],
  [
    "a plugin, read as its host's",
    { ...KIT, "kit/commands/go.md": "Close $1" },
    1,
    "kit/commands/go.md:1 counts-from-one",
  ],
  ["a plugin with no manifest", { ...market({ name: "a", source: "./a", commands: "./t" }), "a/t/go.md": "Go" }, 1],
  [
    "an extension",
    { "e/gemini-extension.json": { name: "e" }, "e/commands/a.toml": "x = 1" },
    1,
    "e/commands/a.toml:1 missing-field",
  ],
  ["loose commands", { "commands/git/a.md": "Go", "x/b.toml": 'prompt = "Go"', "x/c.prompt.md": "Go" }, 3],
  [
    "a loose folder named command as OpenCode's, which counts from one",
    { "pack/command/a.md": "---\nmodel: sonnet\n---\nClose $1", "docs/command/b.md": "B" },
    1,
    "pack/command/a.md:2 malformed-model",
  ],
  [
    "loose commands that lack their prompt",
    { "commands/a.toml": 'description = "Go"', "commands/b.toml": '[command]\nprompt = "Go"' },
    2,
    "commands/a.toml:1 missing-field",
    "commands/b.toml:1 missing-field",
  ],
  ["files that are no commands", {
    "docs/commands/a.md": "A",
    "commands/README.md": "A",
    "Cargo.toml": "[a]\nprompt = 1",
    "crates/commands/Cargo.toml": '[package]\nname = "commands"',
    "settings.toml": "prompt = true",
    "docs/skill.md": "A",
    "a/plugin.json": "{",
  }, 0],
  ["a skill's own files", { "x/SKILL.md": skill("x"), "x/commands/a.md": "A" }, 1],
  ["two plugins with one name", {
    ...KIT,
    "kit/commands/go.md": "Go",
    "b/.claude-plugin/plugin.json": { name: "kit" },
    "b/commands/go.md": "Go",
  }, 2],
  ["a plugin for two hosts", {
    ...KIT,
    "kit/.cursor-plugin/plugin.json": { name: "kit" },
    "kit/skills/x/SKILL.md": skill("x"),
  }, 1],
  ["a link to a skill", {
    ".agents/skills/x/SKILL.md": skill("x"),
    ".claude/skills/y": { link: "../../.agents/skills/x" },
  }, 1],
  [
    "a broken manifest",
    { "kit/.claude-plugin/plugin.json": '{\n"name": "kit",\n}', "kit/commands/go.md": "Close $1" },
    1,
    "kit/.claude-plugin/plugin.json:3 unreadable",
    "kit/commands/go.md:1 counts-from-one",
  ],
  [
    "a path out of a plugin",
    { "kit/.claude-plugin/plugin.json": { name: "kit", skills: ["../x"] }, "x/a.txt": "" },
    0,
    "kit/.claude-plugin/plugin.json:1 manifest-path",
  ],
  [
    "a listing that leads nowhere",
    market({ name: "a", source: "./a" }, { name: "b", source: { repo: "a/b" } }),
    0,
    ".claude-plugin/marketplace.json:1 manifest-path",
  ],
  [
    "a skill too deep in a plugin",
    { ...KIT, "kit/skills/a/x/SKILL.md": skill("x") },
    1,
    "kit/skills/a/x/SKILL.md:1 unseen-skill",
  ],
  ["a deep skill that is listed", {
    "kit/.claude-plugin/plugin.json": { name: "kit", skills: "./skills/a/x" },
    "kit/skills/a/x/SKILL.md": skill("x"),
    "kit/skills/b/y/SKILL.md": skill("y"),
  }, 2],
  ["an example in a skill", { ".claude/skills/x/SKILL.md": skill("x"), ".claude/skills/x/y/SKILL.md": skill("y") }, 2],
  ["a loose skill.md", { "skills/x/skill.md": skill("x") }, 0, "skills/x/skill.md:1 unseen-skill"],
  [
    "faults after a wrong type",
    { ".opencode/commands/a.md": "---\nsubtask: often\nagent: [a]\n---\n@gone.md" },
    1,
    ".opencode/commands/a.md:2 wrong-type",
    ".opencode/commands/a.md:3 wrong-type",
    ".opencode/commands/a.md:5 missing-reference",
  ],
  [
    "faults after a broken header",
    { ".opencode/commands/a.md": "---\ndescription: A\n\n@gone.md" },
    1,
    ".opencode/commands/a.md:1 unreadable",
    ".opencode/commands/a.md:4 missing-reference",
  ],
  [
    "a wrong type that is not also missing",
    { ".gemini/commands/a.toml": "prompt = 1" },
    1,
    ".gemini/commands/a.toml:1 wrong-type",
  ],
];

for (const [title, files, ...expected] of TABLE) {
  it(`check reads ${title}, with a path or without`, async () => {
    assert.deepEqual(await checked(files, checkPaths([native("/p")], HOSTS, WORKSPACE)), expected);
    assert.deepEqual(await checked(files, checkAll(HOSTS, WORKSPACE)), expected);
  });
}

it("a part of a plugin is read as the plugin's, and once", async () => {
  const files = {
    "kit/.claude-plugin/plugin.json": { commands: ["./t", "./gone"] },
    "kit/t/a.md": "Close $1",
    "kit/t/b.md": "Close $1",
  };
  const search = checkPaths(["/p/kit/t/a.md", "/p/kit/t/a.md"].map(native), HOSTS, WORKSPACE);
  assert.deepEqual(await checked(files, search), [1, "kit/t/a.md:1 counts-from-one"]);
});

it("outside a repository, each file is named from the current folder", async () => {
  const files = { ".opencode/commands/a.md": "@gone.md", "packs/one/.opencode/commands/b.md": "@gone.md" };
  const filesFrom = async (folders, check) => {
    const { findings } = await inMemory(files).answer(check(workspaceIn(folders, null)));
    return inOrder(findings).map(({ at }) => at.file.source);
  };
  assert.deepEqual(await filesFrom(["/p"], (here) => checkPaths([native("/p")], HOSTS, here)), Object.keys(files));
  assert.deepEqual(
    await filesFrom(["/p/packs/one", "/p/packs", "/p"], (here) => checkAll(HOSTS, here)),
    [
      "../../.opencode/commands/a.md",
      ".opencode/commands/b.md",
    ],
  );
});

it("one plugin that is installed for two agents does not shadow itself", async () => {
  const [inClaude, inCodex] = [".claude", ".codex"].map((folder) => `/home/${folder}/plugins/cache/shop/kit/1`);
  const files = {
    "/home/.claude/settings.json": { enabledPlugins: { "kit@shop": true } },
    "/home/.claude/plugins/installed_plugins.json": {
      version: 2,
      plugins: { "kit@shop": [{ scope: "user", installPath: inClaude }] },
    },
    [`${inClaude}/.claude-plugin/plugin.json`]: { name: "kit" },
    [`${inClaude}/skills/x/SKILL.md`]: skill("x"),
    "/home/.codex/config.toml": '[plugins."kit@shop"]\nenabled = true',
    [`${inCodex}/.codex-plugin/plugin.json`]: { name: "kit" },
    [`${inCodex}/skills/x/SKILL.md`]: `${skill("x")}A later version.`,
  };
  assert.deepEqual(await checked(files, checkAll(HOSTS, WORKSPACE, true)), [2]);
});

it("the user's own stray skill is found", async () => {
  const files = { "/home/.claude/skills/x/skill.md": skill("x") };
  assert.deepEqual(await checked(files, checkAll(HOSTS, WORKSPACE)), [0, "~/.claude/skills/x/skill.md:1 unseen-skill"]);
});

it("an untrusted project's links to private files are not read", async () => {
  const link = { link: "/home/secret" };
  const files = {
    "/home/secret": "{ secret",
    "kit/.claude-plugin/plugin.json": link,
    ".claude/skills/x/skill.md": link,
    "commands/a.toml": link,
  };
  const [, ...findings] = await checked(files, checkPaths([native("/p")], HOSTS, WORKSPACE), { trusted: false });
  assert.deepEqual(findings, []);
});

it("a skill is not shadowed by a link to itself that has another first name", async () => {
  const files = { ".agents/skills/x/SKILL.md": skill("z"), "/home/.claude/skills/x": { link: "/p/.agents/skills/x" } };
  const [commands, ...findings] = await checked(files, checkAll(HOSTS, WORKSPACE));
  assert.deepEqual([commands, findings.filter((finding) => finding.endsWith("shadowed"))], [1, []]);
});

it("a folder is checked in full though another host has its files too", async () => {
  const shared = { ".opencode/commands/a.md": "See @gone.md" };
  const linkedFile = { ".claude/commands/a.md": { link: "../../.opencode/commands/a.md" } };
  const linkedFolder = { ".claude/commands": { link: "../.opencode/commands" } };
  for (const link of [linkedFile, linkedFolder]) {
    const result = await checked({ ...shared, ...link }, checkPaths([native("/p/.claude")], HOSTS, WORKSPACE));
    assert.deepEqual(result, [1, ".claude/commands/a.md:1 missing-reference"]);
  }
});

it("loose Markdown is no command of a host that has none in Markdown", async () => {
  for (const id of ["gemini", "skills"]) {
    const hosts = HOSTS.filter((host) => host.id === id);
    assert.deepEqual(await checked({ "commands/a.md": "Go" }, checkAll(hosts, WORKSPACE)), [0]);
  }
});
