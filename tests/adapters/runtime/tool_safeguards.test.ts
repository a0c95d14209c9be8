// What keeps a tool from running, and what is taken out of its result.
import assert from "node:assert/strict";
import { it } from "node:test";
import { mod, plugin, tool } from "../../support/code.ts";
import { toolText, withClient } from "../../support/mcp_client.ts";
import { project, until } from "../../support/project.ts";
import { TOOL_NAMES, TOOL_SETTINGS } from "../../support/tool_settings.ts";

const FS = 'import fs from "fs";';
const RUN = '(fs.writeFileSync("ran", ""), "ran")';
const DIRECT = "options: { codemode: false },";
const v1Tool = `${FS} export default { description: "Demo", args: {}, execute: () => ${RUN} };`;
const v2Tool = (name, more) => tool(name, `() => ({ content: ${RUN} })`, more);
const modTool = (name, more = "", run = `() => ${RUN}`) =>
  `letta.tools.register({ name: "${name}", description: "Demo", ${more} run: ${run} });`;
const CODE = {
  v1: Object.fromEntries(TOOL_NAMES.map((name) => [`.opencode/tools/${name}.js`, v1Tool])),
  v2: { ".opencode/plugins/a.js": plugin("a", TOOL_NAMES.map((name) => v2Tool(name)).join("\n"), FS) },
};

async function offeredAmong(names, client) {
  const listed = JSON.stringify(await client.listTools());
  return names.filter((name) => new RegExp(`\\b${name}\\b`).test(listed));
}

/** A call of the tool fails with this message, both directly and in a script. */
async function assertRefused(client, name, message) {
  for (const call of [{ name }, { name: "execute", arguments: { code: `await tools.${name}()` } }]) {
    const { isError, content } = await client.callTool(call);
    assert.equal(isError, true);
    assert.match(content[0].text, message);
  }
}

for (const [subject, { files, v1, v2 }] of Object.entries(TOOL_SETTINGS)) {
  it(`over MCP, OpenCode's tools follow ${subject}`, async () => {
    for (const [code, expected] of [[CODE.v1, v1 ?? v2], [CODE.v2, v2]]) {
      const here = project({ ...code, ...files });
      await withClient(here, async (client) => {
        assert.deepEqual(await offeredAmong(TOOL_NAMES, client), expected);
        assert.deepEqual(
          JSON.parse(await toolText(client, "execute", { code: "Object.keys(tools).sort()" })),
          expected,
        );
        await assertRefused(client, "db_wipe", /was not run: .* denies it/);
        assert.ok(!here.exists("ran"));
        for (const name of expected) assert.equal(await toolText(client, name), "ran");
      });
    }
  });
}

it("an edit to the settings holds at once, for OpenCode's tools alone, and never binds the user", async () => {
  const here = project({ ...CODE.v2, "~/.letta/mods/a.js": mod(modTool("knock"), FS) });
  await withClient(here, async (client) => {
    let isTold = false;
    client.setNotificationHandler("notifications/tools/list_changed", () => void (isTold = true));
    assert.deepEqual(await offeredAmong(["ring"], client), ["ring"]);
    for (
      const [text, message] of [['{"permission": "ask"}', /asks for the user's approval/], [
        '{"tools": {',
        /cannot be read: opencode.json:1/,
      ]]
    ) {
      here.write({ "opencode.json": text });
      await assertRefused(client, "ring", message);
      assert.deepEqual(await offeredAmong(["ring", "knock"], client), ["knock"]);
    }
    await until(() => isTold);
  });
  assert.ok(!here.exists("ran"));
  here.write({ "opencode.json": { tools: { ring: false } } }).slash("tool", "call", "ring").prints("ran");
});

it("an untrusted project can withhold a tool of the user's, and cannot give one back", () => {
  const here = project({
    "~/.config/opencode/plugins/a.js": CODE.v2[".opencode/plugins/a.js"],
    "~/.config/opencode/opencode.json": { tools: { db_wipe: false } },
    "opencode.json": { permission: { db_wipe: "allow", ring: "deny" } },
  }, { trusted: false });
  return withClient(here, async (client) => assert.deepEqual(await offeredAmong(TOOL_NAMES, client), ["db_read"]));
});

it("OPENCODE_PERMISSION, a config hook and a tool's own permission withhold it too", () => {
  const here = project({
    ...CODE.v1,
    ".opencode/plugins/a.js": 'export default () => ({ config(config) { config.permission.db_wipe = "deny"; } });',
    ".opencode/plugins/b.js": plugin("b", v2Tool("scribble", 'options: { permission: "edit" },'), FS),
    "opencode.json": { tools: { write: false } },
  }, { env: { OPENCODE_PERMISSION: '{"ring": "deny"}' } });
  return withClient(here, async (client) => {
    assert.deepEqual(await offeredAmong([...TOOL_NAMES, "scribble"], client), ["db_read"]);
  });
});

it("over MCP, a mod's tool must be enabled at that moment, and need no person", async () => {
  const tools = [
    modTool("gated", 'isEnabled: ({ cwd }) => fs.existsSync(cwd + "/open"),'),
    modTool("faulty", 'isEnabled() { throw new Error("oops"); },'),
    modTool("grave", 'approvalPolicy: "alwaysAsk",'),
    modTool("usual", 'approvalPolicy: "ask",'),
  ];
  const names = ["gated", "faulty", "grave", "usual"];
  const here = project({ "~/.letta/mods/a.js": mod(tools.join("\n"), FS) });
  await withClient(here, async (client) => {
    assert.deepEqual(await offeredAmong(names, client), ["usual"]);
    await assertRefused(client, "gated", /has not enabled it/);
    await assertRefused(client, "faulty", /has not enabled it/);
    await assertRefused(client, "grave", /asks for the user's approval/);
    assert.ok(!here.exists("ran"));
    here.write({ open: "" });
    assert.equal(await toolText(client, "gated"), "ran");
    assert.deepEqual(await offeredAmong(names, client), ["gated", "usual"]);
  });
  here.slash("tool", "call", "grave").prints("ran");
});

it("a secret is blanked in results, errors and progress, and a script never holds it", async () => {
  const leaking = (name, body) => modTool(name, "", `async (ctx) => { key ??= await ctx.secret("api_key"); ${body} }`);
  const tools = [
    leaking("text", 'ctx.onOutput("using " + key); return "sent " + key;'),
    leaking("data", "return { key };"),
    leaking("error", 'throw new Error("bad " + key);'),
    leaking("failure", "return { status: 'error', content: key };"),
  ];
  const here = project({ "~/.letta/mods/a.js": mod(`let key; ${tools.join("\n")}`) }, {
    env: { API_KEY: 'a"b$&.KEY' },
  });
  const blank = "API_KEY=<REDACTED>";
  await withClient(here, async (client) => {
    const progress = [];
    const { content } = await client.callTool({ name: "text" }, {
      onprogress: ({ message }) => progress.push(message),
    });
    assert.deepEqual([content[0].text, progress], [`sent ${blank}`, [`using ${blank}`]]);
    assert.deepEqual(JSON.parse(await toolText(client, "data")), { key: blank });
    await assertRefused(client, "error", /bad API_KEY=<REDACTED>$/);
    await assertRefused(client, "failure", /: API_KEY=<REDACTED>$/);
    assert.equal(
      await toolText(client, "execute", { code: "(await tools.text()).toLowerCase()" }),
      `sent ${blank.toLowerCase()}`,
    );
  });
  here.slash("tool", "call", "error").fails(1, /a\.js:\d+: bad API_KEY=<REDACTED>$/m);
});

it("a hook that blanks text parts takes effect wherever the result goes", async () => {
  const hook = `await ctx.tool.hook("execute.after", ({ result }) => {
    for (const part of result.content) part.text = part.text.replace(/\\d/g, "x");
  });`;
  const output = 'output: { type: "object" },';
  const tools = [
    tool("text", '() => ({ content: "pin 12" })'),
    tool("data", '() => ({ output: { pin: "12" } })', output),
    tool("both", '() => ({ content: "pin 12", output: { pin: "12" } })', output + DIRECT),
  ];
  const here = project({
    ".opencode/plugins/a.js": plugin("a", [...tools, hook].join("\n")),
    ".opencode/tools/older.js": 'export default { description: "Demo", args: {}, execute: () => "pin 12" };',
  });
  const code = "[await tools.text(), await tools.older(), (await tools.data()).pin].join()";
  here.slash("tool", "call", "text").prints("pin xx");
  assert.deepEqual(here.slash("tool", "call", "--json", "data").json(), { pin: "xx" });
  here.slash("tool", "execute", code).prints("pin xx,pin xx,xx");
  await withClient(here, async (client) => {
    await client.listTools();
    assert.equal(await toolText(client, "execute", { code }), "pin xx,pin xx,xx");
    const { content, structuredContent } = await client.callTool({ name: "both" });
    assert.deepEqual([content[0].text, structuredContent], ["pin xx", undefined]);
  });
});

it("a Zod output schema gives the parsed value, or else the call fails", async () => {
  const user = (name, more = "") =>
    tool(
      name,
      '({ name = "Ada" }) => ({ output: { name, pin: "1234" } })',
      `output: z.object({ name: z.string() }), ${more}`,
    );
  const here = project({
    ".opencode/plugins/a.js": plugin("a", user("user") + user("direct", DIRECT), 'import { z } from "zod";'),
  });
  assert.deepEqual(here.slash("tool", "call", "user").json(), { name: "Ada" });
  assert.deepEqual(here.slash("tool", "execute", "tools.user()").json(), { name: "Ada" });
  here.slash("tool", "call", "user", "name=1").fails(1, /does not fit its schema: name/);
  await withClient(here, async (client) => {
    const result = await client.callTool({ name: "direct" });
    assert.deepEqual(result.structuredContent, { name: "Ada" });
    assert.doesNotMatch(JSON.stringify(result), /1234/);
  });
});

const GUARD = 'letta.permissions.register({ id: "g", check() {} });';
const LOST_GUARDS = {
  "throws after it has registered": {
    "guard.js": mod('letta["permis" + "sions"].register({ id: "g", check() {} }); throw 1;'),
  },
  "gives its permission no id": { "guard.js": mod('letta["permis" + "sions"].register({ check() {} });') },
  "has a syntax error": { "guard.js": mod(`( ${GUARD}`) },
  "lacks a package": { "guard.js": mod(GUARD, 'import "left-pad";') },
  "ends its process": { "guard.js": mod(`Deno.exit(1); ${GUARD}`) },
  "never gets as far": { "guard.js": mod(`for (;;); ${GUARD}`) },
  "fails in the file that has the permission": {
    "guard.js": 'export { default } from "./lib/g.js";',
    "lib/g.ts": mod(`( ${GUARD}`),
  },
  "hands the API to a file that is missing": {
    "guard.js": mod("protect(letta);", 'import { protect } from "./lib/gone";'),
  },
};
const withMods = (mods) =>
  project(
    Object.fromEntries(
      Object.entries({ "a.js": mod(modTool("wipe"), FS), ...mods }).map((
        [name, text],
      ) => [`~/.letta/mods/${name}`, text]),
    ),
  );

for (const [fault, mods] of Object.entries(LOST_GUARDS)) {
  it(`no mod's tool runs while a guard ${fault}`, () => {
    const here = withMods(mods);
    here.slash("--timeout", "5", "tool", "call", "wipe").fails(
      1,
      /wipe was not run: .*guard.js may guard it, and did not load/,
    );
    assert.ok(!here.exists("ran"));
  });
}

it("a broken mod that guards nothing holds no tool back", () => {
  const mods = {
    "b.js": mod(`( "Shows file permissions"`),
    "c.js": mod("pad(1);", 'import pad from "left-pad"; import "./gone";'),
  };
  withMods(mods).slash("tool", "call", "wipe").prints("ran");
});

it("a lost guard stops its own host's tools over MCP, until its data is mended", () => {
  const here = withMods({ "guard.js": mod(`JSON.parse(fs.readFileSync("rules.json", "utf8")); ${GUARD}`, FS) });
  return withClient(here.write({ ...CODE.v2, "rules.json": "{" }), async (client) => {
    await client.listTools();
    await assertRefused(client, "wipe", /may guard it/);
    assert.ok(!here.exists("ran"));
    assert.equal(await toolText(client, "ring"), "ran");
    here.write({ "rules.json": "{}" });
    assert.equal(await toolText(client, "wipe"), "ran");
  });
});

it("no OpenCode tool runs while a plugin that hooks into tools is left out", () => {
  for (
    const guard of [
      { "b.js": 'import "left-pad"; export default () => ({ "tool.execute.before"() {} });' },
      { "b.js": 'export default { id: "b", effect: (ctx) => ctx.tool.hook("execute.after", () => {}) };' },
      {
        "b/package.json": { main: "src/b.js" },
        "b/src/b.js": plugin("b", '( ctx.tool.hook("execute.before", () => {});'),
      },
    ]
  ) {
    const here = project(CODE.v1);
    for (const [name, text] of Object.entries(guard)) here.write({ [`.opencode/plugins/${name}`]: text });
    here.slash("tool", "execute", "tools.ring()").fails(1, /ring was not run: .opencode\/plugins\/b.* may guard it/);
    assert.ok(!here.exists("ran"));
  }
});
