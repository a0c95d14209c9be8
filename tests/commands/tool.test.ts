import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { plugin, tool } from "../support/code.ts";
import { NOT_OFFLINE, project, until } from "../support/project.ts";
import { WITH_SIGNALS } from "../support/system.ts";

/** A project with a version 2 plugin whose `setup` has this body. `top` goes before it, and `more` adds files. */
const withPlugin = (body, top, more, options) =>
  project({ ".opencode/plugins/a.ts": plugin("a", body, top), ...more }, options);

/** The source of a tool file for version 1 of the API. */
const v1Tool = (args, execute) =>
  `import { tool } from "@opencode-ai/plugin"; const z = tool.schema;
export default tool({ description: "About", args: ${args}, execute: ${execute} });`;

const ECHO = "(input) => ({ content: JSON.stringify(input) })";

it("KEY=VALUE is typed by the schema, and wrong input names its field", () => {
  const schema = {
    type: "object",
    properties: { zip: { $ref: "#/$defs/zip" }, n: { type: "array", items: { type: "integer" } } },
    additionalProperties: false,
    $defs: { zip: { type: "string", pattern: "^[\\d\\_]+$" } },
  };
  const here = withPlugin(tool("echo", ECHO, `input: ${JSON.stringify(schema)},`));
  here.slash("tool", "call", "echo", "zip=1", "n=[2]").prints('{"zip":"1","n":[2]}');
  here.slash("tool", "call", "echo", 'n=["x"]').fails(2, /wrong input for echo: n.0: [^;]*$/);
  here.slash("tool", "call", "echo", '{"other":1}').fails(2, /other: there is no such field/);
  here.slash("tool", "call", "ehco").fails(2, /did you mean echo/);
});

it("output that does not fit its schema warns", () => {
  const here = withPlugin(tool("t", "() => ({ output: {} })", 'output: { type: "object", required: ["n"] },'));
  here.slash("tool", "call", "t").prints("{}").says(/does not fit.*"n"/);
});

it("a tool of the earlier style gets Zod's defaults and Bun's calls", () => {
  const execute =
    'async ({ word, n }) => (await Bun.$`printf %s "${word}" ${[word, n]}`.text()) + await new Response(Bun.spawn(["cat"], { stdin: new Blob(["!"]) }).stdout).text()';
  const here = project({ ".opencode/tools/t.ts": v1Tool("{ word: z.string(), n: z.number().default(3) }", execute) });
  here.slash("tool", "call", "t", "word=$(x) '").prints("$(x) '$(x) '3!");
  assert.deepEqual(here.slash("tool", "list", "--json").json()[0].input.required, ["word"]);
});

it("a part of Bun that slash lacks is named", () => {
  const here = project({ ".opencode/tools/t.ts": v1Tool("{}", "() => new Bun.Transpiler()") });
  here.slash("tool", "call", "t").fails(1, /t.ts:2: Bun.Transpiler is not available/);
});

it("a plugin's own packages resolve, and beat the supplied ones", () => {
  withPlugin(
    tool("t", "() => ({ content: [one, two, Plugin, text].join() })"),
    'import one from "one"; import { two } from "two/sub"; import { Plugin } from "@opencode/plugin"; import text from "../t.txt";',
    {
      ".opencode/node_modules/one/index.js": 'module.exports = require("./n.json")',
      ".opencode/node_modules/one/n.json": "1",
      ".opencode/node_modules/two/package.json": { type: "module", exports: { "./sub": { import: "./s.js" } } },
      ".opencode/node_modules/two/s.js": "export const two = await 2;",
      ".opencode/node_modules/@opencode/plugin/index.js": "exports.Plugin = 3",
      ".opencode/t.txt": "4",
    },
  ).slash("tool", "call", "t").prints("1,2,3,4");
});

it("the configuration adds plugins with options, and turns them off", () => {
  const here = withPlugin(tool("off", ECHO), "", {
    "opencode.json": { plugins: [{ package: "./kit", options: { word: "hi" } }, "-a", "some-package"] },
    "kit/package.json": { name: "kit", exports: { ".": "./main.js" } },
    "kit/main.js": plugin("kit", tool("say", "() => ({ content: ctx.options.word })")),
  });
  here.slash("tool", "list").prints("say\tAbout say").says(/"some-package" is left out/);
  here.slash("tool", "call", "say").prints("hi");
});

it("a collision is reported with both files", () => {
  const usersPlugin = { "~/.config/opencode/plugins/b.js": plugin("b", tool("a.b", ECHO)) };
  const here = withPlugin(tool("a b", '() => ({ content: "project" })'), "", usersPlugin);
  const warning = /\.opencode\/plugins\/a.ts replaces that of ~\/.config\/opencode\/plugins\/b.js/;
  here.slash("tool", "call", "a_b").prints("project").says(warning);
});

it("hooks of either version guard a tool, in a script too", () => {
  const v1Guard = `export const Guard = () => ({
    "tool.execute.before": (_, { args }) => { if (args.rm) throw new Error("refused"); },
  });`;
  const v2Hook = `await ctx.tool.hook("execute.after", (event) => {
    event.result = { content: event.result.content[0].text + "!" };
  });`;
  const here = withPlugin(tool("t", ECHO) + v2Hook, "", { ".opencode/plugins/b.js": v1Guard });
  here.slash("tool", "call", "t").prints("{}!");
  here.slash("tool", "execute", "await tools.t({ rm: 1 })").fails(1, /refused/);
});

it("storage is kept between runs", () => {
  const countCalls = `async () => {
    const count = await ctx.storage.get("n") ?? 0;
    await ctx.storage.set("n", count + 1);
    return { content: JSON.stringify(await ctx.storage.scan({ prefix: "n" })) };
  }`;
  const here = withPlugin(tool("t", countCalls));
  here.slash("tool", "call", "t");
  here.slash("tool", "call", "t").prints('{"entries":[{"key":"n","value":2}]}');
});

it("a plugin's command sends text and other commands, through its prompt hook", () => {
  const setup = `
    async function execute({ sessionID, prompt }) {
      await ctx.session.prompt({ sessionID, text: "$1" });
      await ctx.session.command({ sessionID, name: "plain", text: prompt.text });
    }
    await ctx.command.transform((commands) => commands.add({ name: "go", execute }));
    await ctx.session.hook("prompt", ({ prompt }) => { prompt.text += "!"; });`;
  withPlugin(setup, "", { "/plain": "Plain $1" }).slash("go", "x").prints("$1!\n\nPlain x!");
});

it("a config hook adds a template, which a hook may rewrite", () => {
  const source = `export default () => ({
    config(config) { config.command.go = { template: "Go $1", agent: "explore" }; },
    "command.execute.before"(_, { parts }) { parts[0].prompt += "!"; },
  });`;
  const { prompt, subtask } = project({ ".opencode/plugins/a.js": source }).slash("--json", "go", "x").json();
  assert.deepEqual([prompt, subtask], ["Go x!", true]);
});

it("an untrusted project's code is never loaded", () => {
  const here = withPlugin(tool("t", ECHO), 'console.log("loaded");', { "/go": "Go" }, { trusted: false });
  here.slash("list").prints("go\tGo").says(/^slash: [^\n]*after `slash trust`\n$/);
  for (const call of [["other"], ["tool", "call", "t"], ["tool", "execute", "tools.t()"]]) {
    here.slash(...call).fails(3, /^slash: [^]*load .opencode\/plugins\/a.ts/);
  }
});

it("a script combines tools, and can reach nothing else", () => {
  const here = withPlugin(
    tool("b", ECHO, 'options: { namespace: "a" },') + tool("direct", ECHO, "options: { codemode: false },"),
  );
  const execute = (script) => here.slash("tool", "execute", script);
  execute("const n = JSON.parse(await tools.a.b({ n: 1 })).n\n;[n, Object.keys(tools)].join()").prints("1,a,a_b");
  execute(
    '["Deno", "process", "fetch", "Worker", "setTimeout", "eval", "Function", "postMessage"].filter((name) => globalThis[name])',
  ).prints("[]");
  execute('await import("node:fs")').fails(1, /cannot import/);
  execute('(() => {}).constructor("return 1")()').fails(1, /script failed/);
  execute("await tools.direct()").fails(1, /unknown tool "direct"/);
  here.slash("--timeout", "3", "tool", "execute", "for (;;);").fails(1, /limit of 3 s/);
});

it("a script can catch the error for input that is not JSON, and go on", () => {
  const script = 'await tools.t({ n: 1n }).catch(() => "caught")';
  withPlugin(tool("t", ECHO)).slash("--timeout", "10", "tool", "execute", script).prints("caught");
});

it(
  "a script's calls finish even if it does not await them, and a failure that nothing catches fails it",
  NOT_OFFLINE,
  () => {
    const here = withPlugin(
      tool("save", 'async ({ name }) => { await Bun.sleep(200); await Bun.write(name, ""); return { content: "" }; }') +
        tool("fail", '() => { throw new Error("broken"); }'),
    );
    const execute = (script) => here.slash("tool", "execute", script);
    execute('tools.save({ name: "a" }).then(() => tools.save({ name: "b" })); "done"').prints("done");
    assert.ok(here.exists("b"));
    execute('[1].forEach(async () => await tools.fail()); "done"').fails(1, /script failed: broken/);
    execute('const late = tools.fail(); await tools.save({ name: "c" }); await late.catch(() => "caught")').prints(
      "caught",
    );
  },
);

it("an option of Bun.spawn that slash cannot honour is refused", () => {
  const here = withPlugin(
    tool("file", '() => Bun.spawn(["echo"], { stdout: Bun.file("log") })') +
      tool("timeout", '() => Bun.spawnSync(["echo"], { timeout: 10 })'),
  );
  here.slash("tool", "call", "file").fails(1, /to a file or a buffer is not available/);
  here.slash("tool", "call", "timeout").fails(1, /with a timeout is not available/);
});

const STORAGE = "~/.local/state/slash/storage";
const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);

it("two runs can write, read and remove the same stored keys at once", () => {
  const churn = `async () => {
    for (let round = 0; round < 300; round++) {
      await ctx.storage.set("key", "x".repeat(1000));
      await ctx.storage.get("key");
      await ctx.storage.scan();
      await ctx.storage.remove("key");
    }
    return { content: "ok" };
  }`;
  withPlugin(tool("t", churn)).shell("slash tool call t & slash tool call t; wait").prints(/^(ok\n?){2}\n*$/).says("");
});

it("stored values are the user's alone, and an interrupt leaves no temporary file", WITH_SIGNALS, async () => {
  const flood = 'async () => { for (;;) await ctx.storage.set("key", "x".repeat(1e6)); }';
  const here = withPlugin(
    tool("t", flood) + tool("one", '() => ctx.storage.set("one", 1).then(() => ({ content: "" }))'),
  );
  here.shell("umask 0; slash tool call one").prints("");
  for (let run = 0; run < 6; run++) {
    const { child, done } = here.start("tool", "call", "t");
    await until(() => filesIn(here.at(STORAGE)).some((path) => path.endsWith(".tmp")));
    child.kill("SIGINT");
    await done;
    assert.deepEqual(filesIn(here.at(STORAGE)).filter((path) => path.endsWith(".tmp")), []);
  }
  for (const path of filesIn(here.at(STORAGE))) assert.equal(fs.statSync(path).mode & 0o077, 0, path);
});

it("a tool's name is compared in one Unicode form", () => {
  // A tool's own name is always ASCII. The Kelvin sign is another form of K.
  const here = project({
    ".opencode/tools/toK.js": 'export default { description: "Convert", execute: () => "273" };',
  });
  here.slash("tool", "call", "to\u212a").prints("273");
});
