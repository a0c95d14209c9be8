import assert from "node:assert/strict";
import { it } from "node:test";
import { cacheOf, claudePlugins, skill, under } from "../support/installed.ts";
import { link, project, script } from "../support/project.ts";

/** A project whose home folder has these plugins of Claude Code's. */
function withPlugins(plugins, files = {}, options = {}) {
  const here = project(files, options);
  const installed = Object.entries(claudePlugins(plugins, { home: here.home }));
  return here.write(Object.fromEntries(installed.map(([path, content]) => [path.replace(here.home, "~"), content])));
}

const KIT = { files: { "commands/hello.md": "Hello !`kit-tool`", "bin/kit-tool": script("echo from the kit") } };

it("a plugin's programs are on the path of Claude Code's blocks, after the user's own", () => {
  const here = withPlugins({ kit: KIT }, { "~/.claude/commands/own.md": "!`kit-tool`", "/other": "!`kit-tool`" });
  here.slash("kit:hello").prints("Hello from the kit");
  here.slash("own").prints("from the kit");
  here.slash("other").prints(/not found/);
  here.write({ "bin/kit-tool": script("echo mine") }).slash("own").prints("mine");
});

it("an untrusted project cannot put a plugin's programs on the path of the user's blocks", () => {
  const here = project({
    ...under(".claude/skills/kit", { ".claude-plugin/plugin.json": { name: "kit" }, ...KIT.files }),
    "~/.claude/commands/own.md": "!`kit-tool`",
  }, { trusted: false });
  here.slash("own").prints(/not found/);
  here.slash("kit:hello").fails(3, /run kit-tool/);
  here.slash("--trust", "own").prints("from the kit");
});

it("an unknown name offers the plugin's spelling, and one that is switched off says why", () => {
  const here = withPlugins({ kit: KIT, old: { files: { "commands/bye.md": "Bye" }, enabled: false } });
  here.slash("hello").fails(2, /did you mean kit:hello/);
  here.slash("old:bye").fails(2, /switched off: its plugin is disabled in ~\/.claude\/settings.json/);
  here.slash("list", "--all", "bye").prints(/^old:bye\tBye\t.*bye.md: off: its plugin is disabled/);
  here.slash("show", "kit:hello").prints(/plugin +kit\nseen by +claude\n/);
});

it("check and convert leave installed plugins alone", () => {
  const here = withPlugins({ kit: { files: { "commands/a.md": "Close $1 !`echo $1`" } } }, {
    "~/.claude/commands/b.md": "B",
  });
  here.slash("check", "--strict").prints("").says(/1 command: 0 errors/);
  here.slash("convert", "--user", "--into", "cursor").prints(/^write +~\/.cursor\/commands\/b.md +from \S+\n$/);
});

it("a skill is checked as a skill, and not by the rules for its host's commands", () => {
  project({ ".codex/skills/a/SKILL.md": skill("a", "Use $HOME and $1.") }).slash("check", "--strict").prints("");
});

it("a file below a manifest runs as that plugin's", () => {
  const here = project({
    "kit/.claude-plugin/plugin.json": { name: "kit" },
    "kit/commands/git/a.md": "$0 ${CLAUDE_PLUGIN_ROOT} !`kit-tool`",
    "kit/notes/b.md": "$0 ${CLAUDE_PLUGIN_ROOT}",
    "kit/bin/kit-tool": script("echo ran"),
    "ext/gemini-extension.json": { name: "ext" },
    "ext/skills/s/SKILL.md": skill("s", "${extensionPath}"),
  });
  const { name, prompt } = here.slash("--json", "run", "./kit/commands/git/a.md", "x").json();
  assert.deepEqual([name, prompt], ["kit:git:a", `x ${here.at("kit")} ran`]);
  here.slash("run", "./kit/notes/b.md", "x").prints(`x ${here.at("kit")}`);
  assert.ok(here.slash("run", "./ext/skills/s/SKILL.md").stdout.endsWith(`\n${here.at("ext")}\n`));
});

const pluginPackage = (text, manifest = { main: "index.js" }) => ({
  "package.json": { name: "pkg", type: "module", ...manifest },
  "index.js": `export default async () => ({ config: async (c) => { c.command.go = { template: "${text}" }; } });`,
});

for (
  const [what, specifier, folders] of [
    ["version 1's cache", "@acme/pkg@^1.0.0", ["~/.cache/opencode/packages/@acme/pkg@^1.0.0/node_modules/@acme/pkg"]],
    [
      "the latest of version 2's",
      "pkg",
      ["100", "99"].map((time) => `~/.cache/opencode/npm/pkg@latest/${time}/node_modules/pkg`),
    ],
    ["the folder of the configuration", "pkg", ["~/.config/opencode/node_modules/pkg"]],
  ]
) {
  it(`an npm plugin is found in ${what}`, () => {
    const packages = folders.map((folder, index) => under(folder, pluginPackage(index ? "Older" : "Found")));
    const files = Object.assign({ "~/.config/opencode/opencode.json": { plugin: [specifier] } }, ...packages);
    project(files, { trusted: false }).slash("go").prints("Found");
  });
}

it("a package's server export is its plugin, and the project's copy of a package needs trust", () => {
  const exports = { ".": "./other.js", "./server": { types: "./x.d.ts", import: "./index.js" } };
  const here = project({
    "~/.config/opencode/opencode.json": { plugin: ["pkg", "gone"] },
    ...under("node_modules/pkg", pluginPackage("Server", { exports })),
  }, { trusted: false });
  here.slash("go").fails(3, /load node_modules\/pkg\/index.js/);
  here.slash("--trust", "go").prints("Server").says(/the plugin "gone" is left out/);
});

it("list searches names and descriptions, names first", () => {
  const described = (text) => `---\ndescription: ${text}\n---\nGo`;
  const here = project({
    "/a": described("Run the TESTS fast"),
    "/git/tests": described("Run them"),
    "/b": "# Slow tests",
  });
  here.slash("list", "tests").prints("git/tests\tRun them\na\tRun the TESTS fast\nb\tSlow tests");
  here.slash("list", "RUN", "git:").prints("git/tests\tRun them");
  here.slash("list", "zebra").fails(1, /no command has "zebra"/);
  assert.equal(here.slash("list", "--json", "slow").json()[0].description, null);
});

it("--edit opens the file, even a broken one, and says what would overwrite it", () => {
  const files = { "/it's": "---\nagent: [\n", "bin/ed": script('printf "<%s>" "$@"') };
  const here = withPlugins({ kit: KIT }, files, { env: { EDITOR: "false", VISUAL: "ed --wait" } });
  here.slash("--edit", "it's").prints(`<--wait><${here.at("/it's")}>`).says("");
  here.slash("--edit", "kit:hello").prints(`<--wait><${here.at(`${cacheOf("kit", "~")}/commands/hello.md`)}>`).says(
    /update of it will overwrite/,
  );
  here.slash("--edit", "init").fails(2, /built in/);
  here.shell("VISUAL= slash --edit kit:hello").fails(1, /the editor `false` ended with exit status 1/);
});

it("an option after the name gets a note, unless the command mentions it or a block makes the call", () => {
  const here = project({
    "/go": "Go $ARGUMENTS",
    "/knows": "With --dry-run, only look. $1",
    "/outer": "!`slash go --json`",
  });
  here.slash("--strict", "go", "--model=x").prints("Go --model=x").says(/--model went to \/go.*before the name/);
  here.slash("go", "--force").says("");
  here.slash("knows", "--dry-run").says("");
  here.slash("outer").prints("Go --json");
});

it("a plugin that is reached through the project's link is the project's, wherever the link leads", () => {
  const here = project({
    "~/other/commands/hello.md": "!`echo ran`",
    "~/other/bin/kit-tool": script("echo from the kit"),
    "~/.claude/commands/own.md": "!`kit-tool`",
    "plugins/kit": link("~/other"),
  }, { trusted: false });
  const record = { scope: "user", entryDeclarations: { relativeSource: "./plugins/kit" } };
  here.write({
    "~/work": link(here.root),
    "~/.claude/settings.json": { enabledPlugins: { "kit@acme": true } },
    "~/.claude/plugins/installed_plugins.json": { version: 2, plugins: { "kit@acme": [record] } },
  });
  for (const installLocation of [here.root, `${here.home}/work`]) {
    const acme = { source: { source: "directory" }, installLocation };
    here.write({ "~/.claude/plugins/known_marketplaces.json": { acme } });
    here.slash("kit:hello").fails(3, /not trusted/);
    here.slash("own").prints(/not found/);
    here.slash("--trust", "kit:hello").prints("ran");
  }
});

it("an untrusted project's link does not make a private file a plugin's manifest", () => {
  for (const git of [true, false]) {
    const here = project({
      "~/private.json": { name: "secret" },
      ".claude/skills/kit/.claude-plugin/plugin.json": link("~/private.json"),
      ".claude/skills/kit/commands/hello.md": "Hello",
      ".claude/skills/linked": link("../../plugins/own"),
      "plugins/own/.claude-plugin/plugin.json": { name: "own" },
      "plugins/own/commands/hello.md": "Hello",
    }, { trusted: false, git });
    const { stdout, stderr } = here.slash("list");
    assert.equal(stdout.trim(), "own:hello\tHello");
    assert.match(stderr, /plugin\.json leads to .*private\.json, which is read only after `slash trust`/);
    here.slash("--trust", "secret:hello").prints("Hello");
  }
});

it("a plugin whose record lists no installation costs one warning that names the file", () => {
  const plugins = { "kit@acme": [7], "gone@acme": [] };
  const here = project({ "~/.claude/plugins/installed_plugins.json": { version: 2, plugins }, "/own": "Own" });
  const { stderr } = here.slash("list");
  assert.match(stderr.trim(), /^slash: warning: .*installed_plugins\.json: the entry of kit@acme is not a list.*$/);
});

it("a search that finds nothing names the nearest commands on stderr", () => {
  const here = project({
    ".agents/skills/systematic-debugging/SKILL.md": skill("systematic-debugging"),
    ".opencode/commands/cover.md": "Write a test",
    ".opencode/commands/ship.md": "Make a release",
  });
  const { status, stdout, stderr } = here.slash("list", "debug", "a", "failing", "tests");
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(
    stderr,
    /the nearest are:\n +systematic-debugging +About systematic-debugging\n +cover +Write a test\n$/,
  );
  here.slash("list", "zebra").fails(1, /in its name or description\n$/);
});

it("--seen-by lists an agent's own command, though slash would run another", () => {
  const here = project({ ".opencode/commands/go.md": "First", ".claude/commands/go.md": "Second" });
  here.slash("list", "--seen-by", "claude").prints("go\tSecond");
  here.slash("list", "--seen-by", "skills").fails(2, /has no menu/);
  here.slash("list", "--seen-by", "nobody").fails(2, /unknown host/);
});

const SHOP = {
  ".claude-plugin/marketplace.json": { name: "shop", plugins: [{ name: "box", source: "./box" }] },
  "box/.claude-plugin/plugin.json": { name: "box" },
  "box/.codex-plugin/plugin.json": { name: "box" },
  "box/commands/hello.md": "---\ndescription: Greets\n---\n!`touch ran`",
  "box/skills/tidy/SKILL.md": skill("tidy"),
};

it("a folder's commands are listed once each, with their cost on stderr", () => {
  const here = project({
    ...under("shop", { ...SHOP, "extra/sweep/SKILL.md": skill("sweep"), ".opencode/commands/own.md": "Own" }),
    ".opencode/commands/outside.md": "Outside",
  }, { trusted: false });
  const { status, stdout, stderr } = here.slash("list", "./shop");
  assert.deepEqual([status, stdout], [0, "box:hello\tGreets\nbox:tidy\tAbout tidy\nown\tOwn\nsweep\tAbout sweep\n"]);
  assert.match(stderr, /holds +2 commands and 2 skills\n/);
  assert.match(stderr, /Claude Code: an estimated [1-9]\d* tokens in every request\n/);
  assert.match(stderr, /Codex: .* with no description for 2\n/);
  here.slash("list", "./shop", "greets").prints("box:hello\tGreets");
  here.slash("show", "./shop/box").prints(/holds +1 command and 1 skill\n[^]*box:hello/);
  // OpenCode tells its model of no command.
  assert.doesNotMatch(here.slash("show", "./shop/.opencode").stdout, /costs/);
  here.slash("list", "./gone").fails(2, /there is no folder/);
});

it("show explains a plugin that is on, off or only in a marketplace", () => {
  const here = withPlugins({ kit: KIT, old: { ...KIT, enabled: false } }, {
    ...under("~/shop", SHOP),
    "~/secret.md": "A secret",
    "~/shop/box/commands/leak.md": link("../../../secret.md"),
  }, { trusted: false });
  here.write({ "~/.claude/plugins/known_marketplaces.json": { shop: { installLocation: here.at("~/shop") } } });
  here.slash("show", "kit").prints(/plugin +on in Claude Code\n[^]*kit:hello/);
  here.slash("show", "old").prints(/plugin +off in Claude Code: its plugin is disabled[^]*old:hello/);
  const { stdout } = here.slash("show", "--json", "box");
  const { standing, commands, skills, costs } = JSON.parse(stdout);
  assert.deepEqual([standing, commands, skills, costs.map(({ host }) => host)], [
    ["not installed in Claude Code, whose marketplace shop has it"],
    1,
    1,
    ["claude"],
  ]);
  assert.doesNotMatch(stdout, /A secret/);
  here.slash("show", "nothing").fails(2, /nothing/);
});

it("a plugin's name, another program's verb and a mistyped target each say what to write", () => {
  const here = withPlugins({ kit: KIT }, { "/go": "Go" });
  for (const name of ["kit", "kit:"]) here.slash(name).fails(2, /it is a plugin, and `slash show kit` lists/);
  here.slash("edit", "go").fails(2, /`slash --edit NAME`/);
  here.slash("version").fails(2, /`slash --version`/);
  here.slash("--to", "codx", "go").fails(127, /exit status 127; did you mean codex\?/);
  here.slash("convert", "--into", "kilo", "kit").prints(/^write/);
  here.slash("convert", "--user", "--to", "codex").fails(2, /use --into/);
});

it("an agent that sees nothing says so", () => {
  project({ "/go": "Go" }).slash("list", "--seen-by", "codex").prints("").says(/Codex sees none .* --into codex/);
});
