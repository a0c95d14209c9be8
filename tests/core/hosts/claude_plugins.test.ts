import assert from "node:assert/strict";
import { it } from "node:test";
import { findEntry } from "../../../core/catalog/find_entry.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { inMemory, WORKSPACE } from "../../support/in_memory.ts";
import { cacheOf, claudePlugins, listing, skill, under } from "../../support/installed.ts";

const HELLO = { "commands/hello.md": "Hello" };
const ROOT = cacheOf("kit");
const kit = (plugin, options) => claudePlugins({ kit: plugin }, options);

for (
  const [rule, plugin, names] of [
    ["commands nest, and skills do not", {
      files: { "commands/git/squash.md": "Go", "skills/a/SKILL.md": skill("a"), "skills/x/b/SKILL.md": skill("b") },
    }, ["kit:a", "kit:git:squash"]],
    ["the manifest's name beats the entry's", { files: HELLO, manifest: { name: "tools" } }, ["tools:hello"]],
    ["the manifest is optional", { files: HELLO, manifest: null }, ["kit:hello"]],
    ["a plugin may be one skill", { files: { "SKILL.md": skill("tidy") } }, ["kit:tidy"]],
    ["commands replace, and skills add", {
      manifest: { name: "kit", commands: ["./x/one.md", "./y"], skills: ["./more", "./lone", "./skills"] },
      files: {
        ...HELLO,
        "x/one.md": "Go",
        "x/two.md": "Go",
        "y/a/b.md": "Go",
        "skills/s/SKILL.md": skill("s"),
        "more/m/SKILL.md": skill("other"),
        "lone/SKILL.md": skill("named"),
      },
    }, ["kit:a:b", "kit:m", "kit:named", "kit:one", "kit:s"]],
    ["a map names its commands", {
      manifest: { name: "kit", commands: { hi: { content: "Hi" }, about: { source: "./README.md" } } },
      files: { ...HELLO, "README.md": "About" },
    }, ["kit:about", "kit:hi"]],
    ["an entry adds commands", {
      files: { ...HELLO, "x/one.md": "Go" },
      record: { entryDeclarations: { commands: "./x/one.md", relativeSource: "./kit" } },
    }, ["kit:hello", "kit:one"]],
    ["an entry for the whole marketplace picks its skills", {
      manifest: null,
      files: { "skills/a/SKILL.md": skill("a"), "skills/b/SKILL.md": skill("b") },
      record: { entryDeclarations: { skills: ["./skills/a"], strict: false, relativeSource: "./" } },
    }, ["kit:a"]],
    ["a disabled plugin gives nothing", { files: HELLO, enabled: false }, []],
    ["nor does one that no settings name", { files: HELLO, enabled: null }, []],
    ["nor one for another project", {
      files: { ...HELLO, "../../../../../../other/a": "" },
      record: { projectPath: "/home/other" },
    }, []],
  ]
) {
  it(rule, async () => {
    const { names: listed, warnings, rows, find } = await listing(kit(plugin));
    assert.deepEqual([listed, warnings], [names, []]);
    assert.equal(rows.filter(({ status }) => status === "shadowed").length, 0);
    for (const name of names) assert.equal((await find(name))?.definition.name, name);
  });
}

it("only the key name gives a bare name, and a hand-placed command beats both spellings", async () => {
  const files = kit({
    files: { ...HELLO, "commands/a.md": "---\nname: short\n---\nPlugin", "commands/b.md": "---\nname: c\n---\nPlugin" },
  });
  const { find, expand } = await listing({
    ...files,
    ".claude/commands/kit/b.md": "Own",
    "/home/.claude/commands/c.md": "Own",
  });
  assert.equal(await find("hello"), undefined);
  for (const name of ["short", "kit:short", "kit/a"]) assert.equal(await expand(name), "Plugin");
  for (const name of ["kit:b", "c"]) assert.equal(await expand(name), "Own");
});

it("the later settings win, and the list says which file switched a plugin off", async () => {
  const { row } = await listing({
    ...claudePlugins({ a: { files: HELLO }, b: { files: HELLO, enabled: false } }),
    ".claude/settings.json": { enabledPlugins: { "a@acme": true, "b@acme": false } },
    ".claude/settings.local.json": { enabledPlugins: { "a@acme": false, "b@acme": true } },
  });
  assert.deepEqual([row("a:hello").status, row("a:hello").reason], [
    "off",
    "its plugin is disabled in .claude/settings.local.json",
  ]);
  assert.deepEqual([row("b:hello").status, row("b:hello").plugin, row("b:hello").seenBy], [undefined, "b", ["claude"]]);
});

it("a plugin is the user's own only if it lies at home and the user switched it on", async () => {
  const files = { "commands/go.md": "!`x`" };
  const inPlace = (folder) => ({
    ...kit({ files, record: { entryDeclarations: { relativeSource: "./kit" } } }),
    "/home/.claude/plugins/known_marketplaces.json": {
      acme: { source: { source: "directory" }, installLocation: folder },
    },
    ...under(`${folder}/kit`, files),
  });
  for (
    const [layout, toRun] of [
      [kit({ files }), []],
      [{ ...kit({ files, enabled: null }), ".claude/settings.json": { enabledPlugins: { "kit@acme": true } } }, ["x"]],
      [inPlace("/home/src"), []],
      [inPlace("/p/tools"), ["x"]],
      [inPlace("/opt/tools"), ["x"]],
    ]
  ) assert.deepEqual((await (await listing(layout)).planOf("kit:go")).needsTrust.toRun, toRun);
});

it("a plugin's variables are filled in its text and nowhere else, and a sensitive one never is", async () => {
  const userConfig = { team: {}, tone: { default: "calm" }, key: { sensitive: true, default: "secret" } };
  const text =
    "\\${CLAUDE_PLUGIN_ROOT} ${CLAUDE_PLUGIN_DATA} ${user_config.team} ${user_config.tone} ${user_config.key} $ARGUMENTS";
  const { expand } = await listing({
    ...kit({ manifest: { name: "kit", userConfig }, files: { "commands/go.md": text } }, {
      settings: { pluginConfigs: { "kit@acme": { options: { team: "$0", key: "secret" } } } },
    }),
    ".claude/settings.json": { pluginConfigs: { "kit@acme": { options: { tone: "loud" } } } },
    ".claude/commands/own.md": "${CLAUDE_PLUGIN_ROOT}",
  });
  assert.equal(
    await expand("kit:go", "${CLAUDE_PLUGIN_ROOT}"),
    `\\${ROOT} /home/.claude/plugins/data/kit-acme $0 calm [sensitive option 'key' not available in skill content] \${CLAUDE_PLUGIN_ROOT}`,
  );
  assert.equal(await expand("own"), "${CLAUDE_PLUGIN_ROOT}");
});

it("a manifest's path does not lead out of its plugin, by name or by link", async () => {
  const { names, warnings } = await listing({
    ...kit({
      manifest: { name: "kit", commands: ["../../../../../../notes", "/home/notes", "./link", "./commands"] },
      files: { ...HELLO, link: { link: "/home/notes" } },
    }),
    "/home/notes/secret.md": "Secret",
  });
  assert.deepEqual(names, ["kit:hello"]);
  assert.equal(warnings.filter((warning) => /plugin.json: .* leads out of the plugin/.test(warning)).length, 3);
});

for (
  const [fault, change, names, warning] of [
    [
      "a half-written record",
      { "/home/.claude/plugins/installed_plugins.json": '{"version": 2, "plug' },
      [],
      /installed_plugins.json:1: invalid JSON/,
    ],
    [
      "an empty record",
      { "/home/.claude/plugins/installed_plugins.json": "" },
      [],
      /installed_plugins.json:1: the file is empty/,
    ],
    [
      "a newer record",
      { "/home/.claude/plugins/installed_plugins.json": { version: 3 } },
      [],
      /installed_plugins.json is not in version 2/,
    ],
    ["broken settings", { "/home/.claude/settings.json": "{" }, [], /settings.json:1/],
    [
      "a broken manifest",
      { [`${cacheOf("a")}/.claude-plugin/plugin.json`]: "{" },
      ["b:hello"],
      /a\/1.0.0\/.claude-plugin\/plugin.json:1/,
    ],
    [
      "a folder that is gone",
      claudePlugins({ a: { record: { installPath: "/gone" } }, b: {} }),
      ["b:hello"],
      /the folder of a@acme is missing/,
    ],
  ]
) {
  it(`${fault} costs its own commands and one warning`, async () => {
    const plugins = claudePlugins({ a: { files: HELLO }, b: { files: HELLO } });
    const result = await listing({ ...plugins, ...change, ".claude/commands/own.md": "Go" });
    assert.deepEqual([result.names, result.warnings.length], [[...names, "own"], 1]);
    assert.match(result.warnings[0], warning);
  });
}

it("a folder among the skills that has a manifest is a plugin", async () => {
  const files = under("/home/.claude/skills/kit", { ".claude-plugin/plugin.json": { name: "kit" }, ...HELLO });
  assert.deepEqual((await listing(files)).names, ["kit:hello"]);
  const disabled = { "/home/.claude/settings.json": { enabledPlugins: { "kit@skills-dir": false } } };
  assert.deepEqual((await listing({ ...files, ...disabled })).names, []);
});

it("a plugin's agent gives its model", async () => {
  const files = {
    "commands/go.md": "---\ncontext: fork\nagent: kit:critic\n---\nGo",
    "agents/c.md": "---\nname: critic\nmodel: haiku\n---\n",
  };
  assert.equal((await (await listing(kit({ files }))).planOf("kit:go")).routing.model, "haiku");
});

it("a project's command reads nothing that is installed, and a plugin's reads no other plugin", async () => {
  const files = {
    ...claudePlugins({ a: { files: HELLO }, b: { files: HELLO } }),
    "/home/.config/opencode/skills/s/SKILL.md": skill("s"),
    ".cursor/commands/own.md": "Go",
  };
  for (const [name, unread] of [["own", /^\/home/], ["b:hello", /acme\/a\//]]) {
    const { answer, asked } = inMemory(files);
    await answer(findEntry(name, HOSTS, WORKSPACE));
    assert.deepEqual(asked.filter(({ kind, path }) => kind === "read" && unread.test(path)), []);
  }
});
