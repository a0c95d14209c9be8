// What a plugin for version 1 of OpenCode's API is given and may give back. The shapes are those of OpenCode 1.19.5.
import assert from "node:assert/strict";
import { it } from "node:test";
import { denoScript, project } from "./support/project.ts";

const v1Plugin = (hooks) => `export const P = async ({ client, project }) => ({ ${hooks} });`;
const withHooks = (hooks, files = {}) => project({ ".opencode/plugins/a.js": v1Plugin(hooks), ...files });
const toolHook = (body) => `tool: { t: { description: "d", args: {}, async execute() { ${body} } } }`;

it("a project has an id that can name a file, its times, and its kind of repository", () => {
  const files = { ".opencode/plugins/a.js": v1Plugin(toolHook("return JSON.stringify(project);")) };
  const here = project(files);
  const given = here.slash("tool", "call", "t").json();
  assert.match(given.id, /^[0-9a-f]+$/);
  assert.deepEqual([given.worktree, given.vcs, typeof given.time.created], [here.root, "git", "number"]);
  assert.equal(here.slash("tool", "call", "t").json().id, given.id);

  const other = project(files, { git: false }).slash("tool", "call", "t").json();
  assert.notEqual(other.id, given.id);
  assert.equal(other.vcs, undefined);
});

it("a named export may be an object with a server", () => {
  const source = `export const kit = { id: "kit", server: async () => ({ ${toolHook('return "ok";')} }) };`;
  project({ ".opencode/plugins/a.js": source }).slash("tool", "call", "t").prints("ok");
});

it("server and dispose are called as methods", () => {
  const source = `export default { id: "kit", async server() {
  return { name: this.id, ${toolHook('return "ok";')}, dispose() { console.error("closed " + this.name); } };
} };`;
  project({ ".opencode/plugins/a.js": source }).slash("tool", "call", "t").prints("ok").says("closed kit");
});

it("the hook after a tool sees the result's title, metadata and attachments", () => {
  const result = '{ title: "Count", output: "3", metadata: { unit: "kg" }, attachments: [{ mime: "image/png" }] }';
  const hooks = `${toolHook(`return ${result};`)},
"tool.execute.after"(_, result) {
  result.output = [result.title, result.output, result.metadata.unit, result.attachments[0].mime].join();
}`;
  withHooks(hooks).slash("tool", "call", "t").prints("Count,3,kg,image/png");
});

it("a config hook that throws gives a warning, and costs its plugin nothing else", () => {
  const hooks = `${toolHook('return "ok";')},
async config(config) {
  config.command.go = { template: "Go" };
  await client.provider.list();
},
"tool.execute.before"(_, { args }) { if (args.rm) throw new Error("refused"); }`;
  const here = withHooks(hooks);
  here.slash("tool", "call", "t").prints("ok").says(/a\.js: its config hook failed: .*client\.provider\.list/);
  here.slash("tool", "call", "t", "rm=1").fails(1, /refused/);
  here.slash("go").prints("Go");
  here.slash("--strict", "go").fails(1, /config hook failed/);
});

it("a configuration that a plugin keeps has a list of plugins, and shows what later plugins add", () => {
  const keeper = `let kept;
${
    v1Plugin(`config(config) { kept = config; },
${toolHook("return [Array.isArray(kept.plugin), Object.keys(kept.command)].join();")}`)
  }`;
  const files = {
    ".opencode/plugins/a.js": keeper,
    ".opencode/plugins/b.js": v1Plugin('config(config) { config.command.later = { template: "Later" }; }'),
  };
  project(files).slash("tool", "call", "t").prints("true,later");
});
