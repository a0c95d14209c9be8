// What a plugin for version 1 of OpenCode's API is given and may give back. The shapes are those of OpenCode 1.19.5.
import assert from "node:assert/strict";
import { it } from "node:test";
import { withClient } from "../../support/mcp_client.ts";
import { denoScript, project } from "../../support/project.ts";

const v1Plugin = (hooks) => `export const P = async ({ client, project }) => ({ ${hooks} });`;
const withHooks = (hooks, files = {}) => project({ ".opencode/plugins/a.js": v1Plugin(hooks), ...files });
const toolHook = (body) => `tool: { t: { description: "d", args: {}, async execute() { ${body} } } }`;

it("a project has its path as its id, its times, and its kind of repository", () => {
  const files = { ".opencode/plugins/a.js": v1Plugin(toolHook("return JSON.stringify(project);")) };
  const here = project(files);
  const given = here.slash("tool", "call", "t").json();
  assert.equal(given.id, here.root);
  assert.deepEqual([given.worktree, given.vcs, typeof given.time.created], [here.root, "git", "number"]);

  const other = project(files, { git: false }).slash("tool", "call", "t").json();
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

it("a note keeps its parts and routing, and the client's answers have a response", () => {
  const body =
    `const parts = [{ type: "text", text: "a", ignored: true }, { type: "text", text: "b", metadata: { n: 1 } }];
const model = { providerID: "acme", modelID: "large" };
const sent = await client.session.prompt({ body: { noReply: true, messageID: "msg_own", agent: "plan", model, parts } });
const queued = await client.session.promptAsync({ body: { noReply: true, parts } });
const listed = await client.session.messages();
const statuses = [sent, queued, listed].map(({ response }) => response.status);
return JSON.stringify({ statuses, sent: sent.data, first: listed.data[0] });`;
  const { statuses, sent, first } = withHooks(toolHook(body)).slash("tool", "call", "t").json();
  assert.deepEqual(statuses, [200, 204, 200]);
  assert.deepEqual(first, sent);
  assert.deepEqual([first.info.id, first.info.agent, first.info.model.modelID], ["msg_own", "plan", "large"]);
  assert.deepEqual([first.parts[0].ignored, first.parts[1].metadata], [true, { n: 1 }]);
  assert.notEqual(first.parts[0].id, first.parts[1].id);
});

/** Pipes lines into a chat with the tests' stand-in agent. */
function chatWith(hooks, lines) {
  const here = withHooks(hooks, { "bin/opencode": denoScript("support/acp_agent.ts") });
  return here.shell(`printf '%s\\n' ${lines} | slash chat --to opencode`);
}

it("an agent's message has the fields of an answer, and ids sort in the order of the messages", () => {
  const hooks = `config(config) { config.command.cost = { template: "x" }; },
async "command.execute.before"(_, { parts }) {
  const { data } = await client.session.messages();
  const [question, answer] = data.slice(-2).map(({ info }) => info);
  const ids = data.map(({ info }) => info.id);
  const isInOrder = ids.join() === ids.toSorted().join();
  const isComplete = answer.time.completed > 0;
  parts[0].text = [answer.tokens.cache.read, answer.cost, answer.parentID === question.id, isComplete, isInOrder].join();
}`;
  chatWith(hooks, "a b c d e f /cost").prints(/heard: 0,0,true,true,true\n$/);
});

const GO = 'config(config) { config.command.go = { template: "Go $1" }; }';

it("a part that a hook marks as ignored is left out of the prompt", () => {
  const hooks = `${GO},
"command.execute.before"(_, { parts }) { parts.push({ type: "text", text: "For the user", ignored: true }); },
"experimental.chat.messages.transform"(_, { messages }) {
  messages[0].parts.push({ type: "text", text: "Dropped", ignored: true });
}`;
  withHooks(hooks).slash("go", "x").prints("Go x");
});

it("the messages hook gets the parts as the command's hook left them", () => {
  const hooks = `${GO},
"command.execute.before"(_, { parts }) { parts.push({ type: "text", text: "MARK", synthetic: true }); },
"experimental.chat.messages.transform"(_, { messages }) {
  for (const part of messages[0].parts) if (part.synthetic && part.text === "MARK") part.text = "Filled";
}`;
  withHooks(hooks).slash("go", "x").prints("Go x\n\nFilled");
});

it("the messages hook gets a new id for each prompt of a chat", () => {
  const hooks = `${GO},
"experimental.chat.messages.transform"(_, { messages: [{ info, parts }] }) {
  globalThis.seen ??= new Set();
  if (!seen.has(info.id)) parts[0].text += "!";
  seen.add(info.id);
}`;
  chatWith(hooks, "'/go a' '/go b'").prints("heard: Go a!\nheard: Go b!");
});

const ADDS_MARK = v1Plugin('"chat.message"(_, { parts }) { parts[0].text += "!"; }');

it("another plugin's hook on messages is left to OpenCode when OpenCode gets the prompt", () => {
  const agents = { "bin/opencode": denoScript("support/acp_agent.ts") };
  const here = withHooks(GO, { ".opencode/plugins/b.js": ADDS_MARK, ...agents });
  here.slash("--to", "cat", "go", "x").prints("Go x!");
  here.shell("echo /go x | slash chat --to opencode").prints("heard: Go x");
});

it("a hook that needs OpenCode fails its own plugin's command, and gives a warning on another's", () => {
  const hook = 'async "chat.message"() { await client.session.get(); }';
  withHooks(`${GO}, ${hook}`).slash("go", "x").fails(1, /client\.session\.get needs a running OpenCode/);
  withHooks(GO, { ".opencode/plugins/b.js": v1Plugin(hook) }).slash("go", "x").prints("Go x")
    .says(/b\.js:1: client\.session\.get needs .*its chat\.message hook did not finish/);
});

it("another plugin's hook can refuse a prompt", () => {
  const refuses = v1Plugin('"chat.message"() { throw new Error("it has a secret"); }');
  withHooks(GO, { ".opencode/plugins/b.js": refuses }).slash("go", "x").fails(1, /it has a secret/);
});

/** A command whose hook adds a note, and then does `last`. */
const afterNote = (last) =>
  withHooks(`${GO}, async "command.execute.before"(call) {
await client.session.prompt({ body: { noReply: true, parts: [{ type: "text", text: "Noted " + call.arguments, ignored: true }] } });
${last} }`);

it("a note is the output of a command whose hook then throws to stop the turn", () => {
  afterNote('throw new Error("__GO_HANDLED__");').slash("go", "x").prints("Noted x").says("");
  afterNote('throw new Error("over quota");').slash("go", "x").prints("Noted x").says(/stopped \/go: over quota/);
  afterNote("").slash("go", "x").prints("Go x").says(/Noted x/);
});

it("a fault after a note is still a failure", () => {
  for (const last of ["null.x;", "await client.session.list();", 'await Bun.file("missing").text();']) {
    afterNote(last).slash("go", "x").fails(1, /Noted x[^]*\/go failed/);
  }
});

it("commands that run at once each get their own notes", () =>
  withClient(
    afterNote(`globalThis.both ??= new Promise((resolve) => globalThis.release = resolve);
if (call.arguments === "b") release();
await both;
throw new Error("handled");`),
    async (client) => {
      const [{ arguments: [{ name }] }] = (await client.listPrompts()).prompts.filter(({ name }) => name === "go");
      const get = (word) => client.getPrompt({ name: "go", arguments: { [name]: word } });
      const results = await Promise.all([get("a"), get("b")]);
      assert.deepEqual(results.map((result) => JSON.stringify(result).match(/Noted \w/g)), [["Noted a"], ["Noted b"]]);
    },
  ));

it("a part that is no text, and a system prompt, are left out with a warning", () => {
  const hooks =
    `${GO}, "chat.message"(_, { message, parts }) { message.system = "Be brief"; parts.push({ type: "file" }); }`;
  withHooks(hooks).slash("go", "x").prints("Go x").says(/system prompt[^]*type "file"/);
});

it("--model beats the model that a hook chooses", () => {
  const hooks = `${GO}, "chat.message"(_, { message }) { message.model = { providerID: "acme", modelID: "large" }; }`;
  assert.equal(withHooks(hooks).slash("--json", "--model", "acme/base", "go", "x").json().model, "acme/base");
});

it("config is given the settings of trusted files alone, and they reach no cache", () => {
  const keeper = `let kept; ${
    v1Plugin(
      `config(c) { kept = c; c.command.go = { template: "Go" }; }, ${
        toolHook("return JSON.stringify(kept.provider);")
      }`,
    )
  }`;
  const files = {
    "~/.config/opencode/plugins/a.js": keeper,
    "~/.config/opencode/opencode.json": {
      provider: { acme: { key: "{env:KEY}" } },
      command: { own: { template: "x" } },
    },
    "opencode.json": { provider: { acme: { url: "elsewhere" } } },
  };
  const here = project(files, { trusted: false, env: { KEY: "hunter2" } });
  assert.deepEqual(here.slash("tool", "call", "t").json(), { acme: { key: "hunter2" } });
  assert.deepEqual(here.slash("--trust", "tool", "call", "t").json(), { acme: { key: "hunter2", url: "elsewhere" } });
  assert.equal(here.slash("list", "--all", "--json").json().filter(({ name }) => name === "own").length, 1);
  here.shell("cat ~/.cache/slash/lists/* | grep -o -e hunter2 -e Go").prints("Go");
});

it("a subtask reaches the command's hook as a subtask part, and the messages hook as text", () => {
  const hooks = `config(config) {
  config.agent.critic = { mode: "subagent", model: "acme/large" };
  config.command.go = { template: "Go $1", agent: "critic" };
},
"command.execute.before"(_, { parts }) {
  const task = parts.find(({ type }) => type === "subtask");
  task.prompt += " " + [task.command, task.agent, task.model.modelID].join();
},
"experimental.chat.messages.transform"(_, { messages }) { messages[0].parts[0].text += "!"; }`;
  withHooks(hooks).slash("go", "x").prints("Go x go,critic,large!");
});
