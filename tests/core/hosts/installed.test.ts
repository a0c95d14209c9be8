// The skills, extensions and plugins of the hosts other than Claude Code.
import assert from "node:assert/strict";
import { it } from "node:test";
import { native, WORKSPACE } from "../../support/in_memory.ts";
import { listing, skill, under } from "../../support/installed.ts";
import { IS_WINDOWS, withSlashes } from "../../support/system.ts";

for (
  const [path, host, seenBy] of [
    [".opencode/skill/group/x", "opencode", ["opencode"]],
    ["/home/.config/opencode/skills/x", "opencode", ["opencode"]],
    [".skills/x", "letta", ["letta"]],
    ["/home/.letta/agents/a1/memory/skills/x", "letta", ["letta"]],
    ["/home/.gemini/skills/x", "gemini", ["gemini"]],
    [".codex/skills/a/b/c/d/e/x", "codex", ["codex", "cursor"]],
    ["/home/.codex/skills/.system/x", "codex", ["codex"]],
    ["/home/.cursor/skills/group/x", "cursor", ["cursor"]],
    ["/home/.copilot/skills/x", "copilot", ["copilot"]],
    [".agents/skills/x", "skills", [
      "opencode",
      "letta",
      "gemini",
      "codex",
      "cursor",
      "copilot",
      "pi",
      "qwen",
      "kilo",
      "cline",
    ]],
    ["/home/.agents/skills/group/x", "skills", ["opencode", "codex", "cursor", "copilot", "pi", "kilo"]],
    [".gemini/skills/group/x", null],
    [".codex/skills/a/b/c/d/e/f/x", null],
    [".codex/skills/.hidden/x", null],
  ]
) {
  it(`a skill in ${path} is ${host ?? "nobody"}'s`, async () => {
    const { row, find } = await listing({ [`${path}/SKILL.md`]: skill("tidy") });
    assert.deepEqual([row("tidy")?.host ?? null, row("tidy")?.seenBy], [host, seenBy]);
    for (const name of ["tidy", "x"]) assert.equal((await find(name))?.host.id ?? null, host);
  });
}

it("who sees a command depends on where it lies, and on each agent's switches", async () => {
  const { row } = await listing({
    ".claude/skills/a/SKILL.md": skill("a"),
    "/home/.claude/skills/b/SKILL.md": skill("b"),
    ".claude/commands/c.md": "Go",
    ".codex/prompts/d.md": "Go",
    "/home/.agents/skills/e/SKILL.md": skill("e"),
    "/home/.gemini/settings.json": { skills: { disabled: ["e"] } },
    "/home/.codex/config.toml": '[[skills.config]]\nname = "e"\nenabled = false',
  });
  assert.deepEqual([..."abcde"].map((name) => row(name).seenBy.join()), [
    "opencode,claude,cursor,copilot,kilo,cline",
    "opencode,claude,cursor,kilo",
    "claude,copilot",
    "",
    "opencode,forge,cursor,copilot,pi,qwen,kilo,cline",
  ]);
});

it("one file that two paths reach under one name is one command", async () => {
  const { rows } = await listing({
    "/home/.agents/skills/a/SKILL.md": skill("a"),
    "/home/.claude/skills/a": { link: "../../.agents/skills/a" },
    "/home/.codex/skills": { link: "../.agents/skills" },
  });
  assert.deepEqual(rows.map(({ host, seenBy }) => [host, seenBy.join()]), [[
    "claude",
    "opencode,forge,claude,gemini,codex,cursor,copilot,pi,qwen,kilo,cline",
  ]]);
});

it("a skill that is switched off gives way to the next of its name", async () => {
  const { row, rows, find } = await listing({
    ".gemini/skills/a/SKILL.md": skill("a"),
    ".gemini/settings.json": { skills: { disabled: ["a"] } },
    "/home/.cursor/skills/a/SKILL.md": skill("a"),
  });
  assert.deepEqual([row("a").host, (await find("a")).host.id], ["cursor", "cursor"]);
  assert.equal(rows[1].reason, "it is disabled in .gemini/settings.json");
});

const extension = (name, files) =>
  under(`/home/.gemini/extensions/${name}`, { "gemini-extension.json": { name }, ...files });
const TOML = 'prompt = "${extensionPath}"';

it("an extension's command gets a prefix only on a clash, and its skill always", async () => {
  const { names, find, expand } = await listing({
    ...extension("a", { "commands/one.toml": TOML, "commands/two.toml": TOML, "commands/own.toml": TOML }),
    ...extension("b", { "commands/two.toml": TOML, "skills/s/SKILL.md": skill("s", "${extensionPath}") }),
    ".gemini/commands/own.toml": TOML,
  });
  assert.deepEqual(names, ["a:own", "a:two", "b:s", "b:two", "one", "own"]);
  for (const name of ["a:one", "two", "s"]) assert.equal(await find(name), undefined);
  assert.equal(await expand("one"), "${extensionPath}");
  assert.match(await expand("b:s"), /\n\/home\/.gemini\/extensions\/b$/);
});

for (
  const [overrides, isOn] of [
    [["!/home/*"], true],
    [["!/p/*"], false],
    [["!/*", "/p/*"], true],
    [["!/p/"], false],
    [["!/pp/*", "!/p/sub/*"], true],
  ]
) {
  it(`the rules ${overrides} leave an extension ${isOn ? "on" : "off"}`, async () => {
    // On Windows the rules start with the drive, as in !/C:/p/*.
    const rules = overrides.map((rule) => rule.replace("/", IS_WINDOWS ? `/${withSlashes(native("/"))}` : "/"));
    const enablement = { "/home/.gemini/extensions/extension-enablement.json": { a: { overrides: rules } } };
    assert.deepEqual(
      (await listing({ ...extension("a", { "commands/x.toml": TOML }), ...enablement })).names,
      isOn ? ["x"] : [],
    );
  });
}

const codexPlugin = (version, files, manifest = {}) =>
  under(`/home/.codex/plugins/cache/acme/kit/${version}`, {
    ".codex-plugin/plugin.json": { name: "kit", ...manifest },
    ...files,
  });
const CODEX_ON = { "/home/.codex/config.toml": '[plugins."kit@acme"]\nenabled = true' };

it("of a Codex plugin's versions, local wins and then the highest", async () => {
  const versions = (...all) =>
    Object.assign({}, CODEX_ON, ...all.map((each) => codexPlugin(each, { "skills/s/SKILL.md": skill("s", each) })));
  assert.match(await (await listing(versions("1.9.0", "1.10.0", "1.10.0-rc.1"))).expand("kit:s"), /\n1.10.0$/);
  assert.match(await (await listing(versions("9.0.0", "local"))).expand("kit:s"), /\nlocal$/);
});

it("a Codex manifest replaces the skills, and only a trusted project can disable the plugin", async () => {
  const files = {
    ...CODEX_ON,
    ...codexPlugin("1", {
      "skills/a/SKILL.md": skill("a"),
      "other/b/SKILL.md": skill("b"),
      ".codex-plugin/migrated-command-skills/c/SKILL.md": skill("source-command-c"),
    }, { skills: "./other" }),
    ".codex/config.toml": '[plugins."kit@acme"]\nenabled = false',
  };
  assert.deepEqual((await listing(files, { trusted: false })).names, ["kit:b", "kit:source-command-c"]);
  assert.deepEqual((await listing(files)).names, []);
});

it("Copilot's plugins, further folders and switches", async () => {
  const installed = (name, enabled) => ({
    name,
    marketplace: "acme",
    enabled,
    cache_path: `/home/.copilot/installed-plugins/${name}`,
  });
  const plugin = (name) =>
    under(installed(name).cache_path, {
      "plugin.json": { name },
      "commands/c.md": "$0 !`x`",
      "skills/s/SKILL.md": skill("s"),
    });
  const { names, expand } = await listing({
    ...plugin("a"),
    ...plugin("b"),
    ...plugin("c"),
    "/home/more/m/SKILL.md": skill("m"),
    "/home/more/n/SKILL.md": skill("n"),
    "/home/.copilot/config.json": `// Managed.\n${
      JSON.stringify({ installedPlugins: [installed("a", true), installed("b", false), installed("c", true)] })
    }`,
    "/home/.copilot/settings.json": {
      enabledPlugins: { "c@acme": false },
      skillDirectories: ["~/more"],
      disabledSkills: ["n"],
    },
  });
  assert.deepEqual(names, ["a:c", "a:s", "m"]);
  assert.equal(await expand("a:c", "one"), "one !`x`");
});

it("Cursor's local plugins are read, and its cache is not", async () => {
  const files = {
    ".cursor-plugin/plugin.json": { name: "kit" },
    "commands/c.md": "Go",
    "skills/s/SKILL.md": skill("s"),
  };
  const { rows } = await listing({
    ...under("/home/.cursor/plugins/local/kit", files),
    ...under("/home/.cursor/plugins/cache/m/old/abc", files),
  });
  assert.deepEqual(rows.map(({ name, plugin }) => [name, plugin]), [["c", "kit"], ["s", "kit"]]);
});

it("OpenCode's further folders of skills, which an untrusted project cannot lead outside", async () => {
  const files = {
    "opencode.json": { skills: { paths: ["./extra", "~/private"] } },
    "extra/a/SKILL.md": skill("a"),
    "/home/private/b/SKILL.md": skill("b"),
    ".opencode/skills/flat.md": skill("flat"),
  };
  assert.deepEqual((await listing(files)).names, ["a", "b", "flat"]);
  assert.deepEqual((await listing(files, { trusted: false })).names, ["a", "flat"]);
});

it("a Letta skill is named by its id, can hide, and has its folder filled in", async () => {
  const { names, expand } = await listing({
    ".skills/a/SKILL.md": skill("a", "<SKILL_DIR>", "id: first\n"),
    ".skills/b/SKILL.md": skill("b", "Go", "user-invocable: false\n"),
    ".skills/group/c/SKILL.md": "Go",
  });
  assert.deepEqual(names, ["first", "group/c"]);
  assert.match(await expand("first"), /\n\/p\/.skills\/a$/);
});

it("the hosts' variables move their folders", async () => {
  const env = (name) => ({ CODEX_HOME: "/etc/codex", COPILOT_HOME: "/etc/copilot" })[name];
  const files = { "/etc/codex/skills/a/SKILL.md": skill("a"), "/etc/copilot/skills/b/SKILL.md": skill("b") };
  assert.deepEqual((await listing(files, { workspace: { ...WORKSPACE, env } })).names, ["a", "b"]);
});

it("a relative value of such a variable leads into the project, so what lies there needs trust", async () => {
  for (
    const [variable, files] of [
      ["CLAUDE_CONFIG_DIR", { "cfg/commands/go.md": "Go" }],
      ["OPENCODE_CONFIG_DIR", { "cfg/commands/go.md": "Go" }],
      ["LETTA_CONFIG_DIR", { "cfg/commands/go.md": "Go" }],
      ["GEMINI_CLI_HOME", under("cfg/.gemini/extensions/a", { "gemini-extension.json": {}, "commands/go.toml": TOML })],
    ]
  ) {
    const env = (name) => name === variable ? "cfg" : undefined;
    assert.equal((await listing(files, { workspace: { ...WORKSPACE, env } })).row("go").scope, "project", variable);
  }
});
