import assert from "node:assert/strict";
import { sep } from "node:path";
import { it } from "node:test";
import { plugin, tool } from "../../support/code.ts";
import { project } from "../../support/project.ts";

const toolFile = (top, body) => `${top}\nexport default { description: "d", args: {}, async execute() { ${body} } };`;
const v1Plugin = (hooks) => `export const P = async ({ client }) => ({ ${hooks} });`;
const packageOf = (name, files) =>
  Object.fromEntries(
    Object.entries({ "package.json": '{"main":"main.js"}', ...files })
      .map(([path, text]) => [`.opencode/node_modules/${name}/${path}`, text]),
  );
const runTool = (top, body, files = {}) =>
  project({ ".opencode/tools/t.ts": toolFile(top, body), ...files }).slash("tool", "call", "t");

it("any file of a package can import what slash supplies", () => {
  const files = packageOf("kit", {
    "main.js": 'export * from "./inner.js";',
    "inner.js": `import { $ } from "bun"; import { tool } from "@opencode-ai/plugin";
export const kinds = typeof $ + typeof tool.schema.string;`,
  });
  runTool('import { kinds } from "kit";', "return kinds;", files).prints("functionfunction");
});

it("a final slash names the installed package, and not Node's module", () => {
  const files = packageOf("punycode", { "main.js": 'exports.origin = "installed";' });
  runTool("", 'return require("punycode/").origin;', files).prints("installed");
});

it("a bundle keeps its imports, live exports and line numbers", () => {
  const bundle = `const early = join("a", "b");
import path, {
  join
} from "node:path";
import * as os from "node:os";
var exports = "import.meta", count = 0;
async function next() { count++; return [early, path.sep, typeof os.default.cpus, exports, import.meta.file,
  (await import("node:path")).sep].join(); }
function fail() { throw new Error("no"); }
/* ${"padding ".repeat(20_000)} */
export { next as default, count, fail };`;
  const files = { ...packageOf("big", { "main.js": bundle }), ".opencode/main.js": bundle };
  for (const name of ["big", "../main.js"]) {
    const top = `import next, { count, fail } from "${name}";`;
    runTool(top, "return await next() + count;", files).prints(`a${sep}b,${sep},function,import.meta,main.js,${sep}1`);
  }
  runTool('import { fail } from "../main.js";', "fail();", files).fails(1, /main.js:9/);
});

it("a stand-in can be bound", () => {
  const body = `await ctx.agent.transform.bind(ctx.agent)(() => {}); ${tool("t", '() => ({ content: "ok" })')}`;
  project({ ".opencode/plugins/a.js": plugin("a", body) }).slash("tool", "call", "t").prints("ok");
});

it("a note is shown and joins the session's messages, and a prompt that wants a reply rejects", () => {
  const hooks = `tool: { t: { args: {}, async execute() {
  const parts = [{ type: "text", text: "noted" }];
  const before = await client.session.messages();
  await client.session.prompt({ body: { noReply: true, parts } });
  const refusal = await client.session.prompt({ body: { parts } }).catch(() => "refused");
  const after = await client.session.messages();
  return [before.data.length, after.data.map((message) => message.parts[0].text), refusal].join();
} } }`;
  const here = project({ ".opencode/plugins/a.js": v1Plugin(hooks) });
  here.slash("tool", "call", "t").prints("0,noted,refused").says(/noted/);
});

it("a context hook runs once on what a command sends", () => {
  const body = `await ctx.command.transform((commands) => {
  commands.add({ name: "inner", execute: ({ sessionID }) => ctx.session.prompt({ sessionID, text: "x" }) });
  commands.add({ name: "outer", execute: ({ sessionID }) => ctx.session.command({ sessionID, name: "inner" }) });
});
await ctx.session.hook("context", ({ messages }) => { messages[0].content[0].text += "!"; });`;
  const here = project({ ".opencode/plugins/a.js": plugin("a", body) });
  here.slash("inner").prints("x!");
  here.slash("outer").prints("x!");
});

it("skills that a plugin adds are listed and called, after any file of the same name", () => {
  const skill = (name) => `---\nname: ${name}\ndescription: Added\n---\nDo ${name}.`;
  const here = project({
    ".opencode/plugins/a.js": v1Plugin('config(config) { config.skills = { paths: ["kit"] }; }'),
    "kit/plan/SKILL.md": skill("plan"),
    "kit/ship/SKILL.md": skill("ship"),
    ".claude/commands/ship.md": "By hand",
  });
  here.slash("list").prints("plan\tAdded\nship\tBy hand");
  assert.match(here.slash("plan").stdout, /Do plan\./);
  assert.deepEqual(JSON.parse(here.slash("show", "--json", "plan").stdout).seenBy, ["opencode"]);
  here.slash("ship").prints("By hand");
});

it("tool list and show follow a file that the plugin only reads", () => {
  const body = `const name = await Bun.file("name.txt").text();
await ctx.tool.transform((tools) => tools.add({ name, description: "d", input: {}, execute() {} }));
await ctx.command.transform((commands) => commands.add({ name, execute() {} }));`;
  const here = project({ ".opencode/plugins/a.js": plugin("a", body), "name.txt": "old" });
  here.slash("tool", "list").prints("old\td");
  Deno.writeTextFileSync(`${here.root}/name.txt`, "new");
  here.slash("show", "old").fails(2, /unknown/);
  here.slash("tool", "list").prints("new\td");
});

it("a plugin's hooks can fill its empty template, and one that stays empty is a wrong call", () => {
  const hooks = `config(config) { config.command = { full: { template: "" }, empty: { template: "" } }; },
"command.execute.before"({ command }, { parts }) { if (command === "full") parts[0].text = "MARK"; },
"experimental.chat.messages.transform"(_, { messages: [{ parts }] }) {
  parts[0].text = parts[0].text.replace("MARK", "Filled");
}`;
  const here = project({ ".opencode/plugins/a.js": v1Plugin(hooks) });
  here.slash("full").prints("Filled");
  here.slash("empty").fails(2, /is empty/);
});
