// What `opencode.json` says of plugins and skills: options, paths and switches.
import assert from "node:assert/strict";
import { it } from "node:test";
import { plugin, tool } from "../../support/code.ts";
import { project } from "../../support/project.ts";

const USERS_JSON = "~/.config/opencode/opencode.json";
const SHOWS_OPTIONS = plugin("kit", tool("show", "() => ({ content: JSON.stringify(ctx.options) })"));
const named = (id) => plugin(id, tool(id.replace(".", "_"), '() => ({ content: "on" })'));
const skill = (name) => `---\nname: ${name}\ndescription: About ${name}\n---\nDo ${name}.`;
const toolNames = (here) => here.slash("tool", "list", "--json").says("").json().map(({ name }) => name);

it("variables and files are filled in a plugin's path and at any depth of its options, and stay text", () => {
  const options = { key: "{env:KEY}", more: [{ token: "Bearer {file:keys/token}" }, 3], unset: "{env:UNSET}" };
  const files = {
    "kit/index.js": SHOWS_OPTIONS,
    "keys/token": "abc\n",
    "opencode.json": { plugins: [{ package: "./{env:FOLDER}", options }] },
  };
  const given = project(files, { env: { KEY: 'a"{file:keys/token}', FOLDER: "kit" } }).slash("tool", "call", "show");
  assert.deepEqual(given.json(), { key: 'a"{file:keys/token}', more: [{ token: "Bearer abc" }, 3], unset: "" });
});

it("no option reaches the cache of commands", () => {
  const files = {
    "kit.js": 'export default async () => ({ config(c) { c.command.go = { template: "Go" }; c.skills = ["x"]; } });',
    "opencode.json": { plugin: [["./kit.js", { key: "{env:KEY}", plain: "hunter2" }]] },
  };
  const here = project(files, { env: { KEY: "hunter2" } });
  here.slash("list").prints(/^go/);
  here.shell("cat ~/.cache/slash/lists/* | grep -o -e hunter2 -e Go").prints("Go");
});

it("a message shows a name as it is written, without a variable's value", () => {
  const plugin = ["{env:KEY}", "./{env:KEY}", "{file:{env:KEY}}", ["./kit.js", { key: "{file:{env:KEY}}" }]];
  const here = project({ "kit.js": SHOWS_OPTIONS, "opencode.json": { plugin } }, { env: { KEY: "hunter2" } });
  const { stderr } = here.slash("tool", "list");
  assert.equal(stderr.match(/^.*warning.*\{env:KEY\}/gm).length, plugin.length, stderr);
  assert.doesNotMatch(stderr, /hunter2/);
});

it("no tool runs while the options of a plugin that guards tools cannot be read", () => {
  project({
    ".opencode/plugins/a.js": named("a"),
    "guard.js": 'export default async () => ({ "tool.execute.before"() {} });',
    "opencode.json": { plugin: [["./guard.js", { rules: "{file:rules.txt}" }]] },
  }).slash("tool", "call", "a").fails(1, /\{file:rules.txt\} names no file[^]*guard.js may guard it/);
});

it("an untrusted project's list reads no variable or file, and does not hold up the user's own plugins", () => {
  const files = {
    "~/.config/opencode/plugins/mine.js": named("mine"),
    "~/key": "hunter2",
    "kit.js": SHOWS_OPTIONS,
    "opencode.json": { plugin: ["{file:~/key}", ["{env:KIT}", { key: "{file:~/key}" }]] },
  };
  const here = project(files, { trusted: false, env: { KIT: "./kit.js" } });
  here.slash("tool", "call", "mine").prints("on").says("");
  here.slash("tool", "call", "show").fails(3, /load \{env:KIT\}/);
  here.slash("--trust", "tool", "call", "show").prints('{"key":"hunter2"}');
});

for (
  const [plugins, expected] of [
    [["-acme.*", "acme.one"], ["acme_one", "other"]],
    [["acme.*", "-acme.one"], ["acme_two", "other"]],
    [["-*", "acme.*"], ["acme_one", "acme_two"]],
    [["-acme*", "opencode.tools"], ["acme_one", "acme_two", "other"]],
    [["-*", "./late.js"], ["late"]],
    [["./late.js", "-*"], []],
  ]
) {
  it(`the switches ${plugins.join(" ")} apply in order`, () => {
    const files = ["acme.one", "acme.two", "other"].map((id) => [`.opencode/plugins/${id}.js`, named(id)]);
    const here = project({ ...Object.fromEntries(files), "late.js": named("late"), "opencode.json": { plugins } });
    assert.deepEqual(toolNames(here), expected);
  });
}

it("an untrusted project cannot turn on a plugin that the user has turned off", () => {
  const path = "~/.config/opencode/plugins/mine.js";
  const files = {
    [path]: named("mine"),
    [USERS_JSON]: { plugins: ["-mine"] },
    "opencode.json": { plugins: ["*", path] },
  };
  assert.deepEqual(toolNames(project(files, { trusted: false })), []);
  assert.deepEqual(toolNames(project(files)), ["mine"]);
});

it("a path may start with file:", () => {
  const files = { "vendor/kit/index.js": named("kit"), "opencode.json": { plugin: ["file:./vendor/kit"] } };
  assert.deepEqual(toolNames(project(files)), ["kit"]);
});

it("an entry of skills.paths may be a skill's own folder, in a file and in a config hook", () => {
  const here = project({
    "opencode.json": { skills: { paths: ["./extra/tidy"] } },
    ".opencode/plugins/a.js": 'export default async () => ({ config(c) { c.skills = { paths: ["extra/plan"] }; } });',
    "extra/tidy/SKILL.md": skill("tidy"),
    "extra/tidy/deep/SKILL.md": skill("deep"),
    "extra/plan/SKILL.md": skill("plan"),
    "extra/other/SKILL.md": skill("other"),
  });
  here.slash("list").prints("deep\tAbout deep\nplan\tAbout plan\ntidy\tAbout tidy");
  here.slash("tidy").prints(/Do tidy\./);
});

it("a variable in skills.paths is read once the project is trusted", () => {
  const files = { "opencode.json": { skills: { paths: ["{env:EXTRA}"] } }, "extra/tidy/SKILL.md": skill("tidy") };
  const here = project(files, { trusted: false, env: { EXTRA: "extra" } });
  here.slash("list").prints("").says(/\{env:EXTRA\} are read only after/);
  here.slash("--trust", "list").prints("tidy\tAbout tidy");
});
