import assert from "node:assert/strict";
import { it } from "node:test";
import { mayListen } from "../../../core/plugins/may_listen.ts";
import { mod, outputs } from "../../support/code.ts";
import { denoScript, project, quote, until } from "../../support/project.ts";
import { WITH_SIGNALS } from "../../support/system.ts";

const LOG =
  'import fs from "node:fs"; const log = (...words) => fs.appendFileSync("events.log", words.join(" ") + "\\n");';

/** A project with a stand-in agent, the template `/go`, and a mod for each of these bodies. */
function withMods(...bodies) {
  const mods = bodies.map((body, index) => [`~/.letta/mods/m${index}.js`, mod(body, LOG)]);
  return project({ "bin/opencode": denoScript("support/acp_agent.ts"), "/go": "Go", ...Object.fromEntries(mods) });
}

function chat(here, ...lines) {
  return here.shell(`printf '%s\\n' ${lines.map(quote).join(" ")} | slash chat --to opencode`);
}

const on = (name, handler) => `letta.events.on("${name}", ${handler});`;
const ECHO = 'letta.tools.register({ name: "echo", description: "d", run: (ctx) => (log("ran"), ctx.args.text) });';
const LOG_ALL = [
  on("conversation_open", '(event) => log("open", event.reason, event.agentId)'),
  on("conversation_close", '(event) => log("close", event.reason, event.messageCount)'),
  on("turn_start", '(event, ctx) => log("start", event.input[0].content, ctx.model.id)'),
  on("turn_end", '(event) => log("end", event.assistantMessage)'),
].join("");

it("a chat fires its events in order, with the model of each turn", () => {
  const here = withMods(LOG_ALL + outputs("model", "ctx.model.id"));
  here.write({ "/big": "---\nmodel: acme/large\n---\nBig" });
  chat(here, "/big", "/model", "/reload", "hi").prints("heard: Big\nacme/base\nheard: hi");
  assert.deepEqual(here.read("events.log").trim().split("\n"), [
    "open startup default",
    "start Big acme/large",
    "end heard: Big",
    "close reload 2",
    "open reload default",
    "start hi acme/base",
    "end heard: hi",
    "close quit 4",
  ]);
});

it("a mod sees a model that the agent has changed by itself", () => {
  const option = { id: "model", name: "m", type: "select", currentValue: "acme/other", options: [] };
  const here = withMods(outputs("model", "ctx.model.id"));
  here.env.AGENT_QUIRKS = JSON.stringify({
    updates: [{ sessionUpdate: "config_option_update", configOptions: [option] }],
  });
  chat(here, "hi", "/model").prints("heard: hi\nacme/other");
});

it("--to is one conversation, and a dry run or a plain call is none", () => {
  const here = withMods(LOG_ALL);
  here.slash("go").prints("Go");
  here.slash("--dry-run", "--to", "cat", "go").prints(/cat/);
  assert.ok(!here.exists("events.log"));
  here.slash("--to", "cat", "--agent", "a", "--model", "m", "go").prints("Go");
  assert.equal(here.read("events.log"), "open startup a\nstart Go m\nend Go\nclose quit 2\n");
});

it("a signal closes the conversation too", WITH_SIGNALS, async () => {
  const here = withMods(LOG_ALL);
  const { child, done } = here.start("--no-stdin", "--to", "touch started; sleep 60", "go");
  await until(() => here.exists("started"));
  child.kill("SIGTERM");
  await done;
  assert.match(here.read("events.log"), /close quit 0\n$/);
});

it("capabilities say which events fire", () => {
  const here = withMods(
    outputs("can", "Object.entries(letta.capabilities.events).filter(([, is]) => is).map(([key]) => key)"),
  );
  here.slash("can").prints("tools");
  here.slash("--to", "cat", "can").prints("lifecycle,tools,turns");
});

it("--to loads no mods if none can listen", () => {
  const here = withMods('log("loaded");');
  here.slash("--to", "cat", "go").prints("Go");
  assert.ok(!here.exists("events.log"));
  const listeners = ['on("turn_end")', "on(`turn_${edge}`)", 'export { default } from "./x.js"', "import(name)"];
  assert.deepEqual(listeners.filter(mayListen), listeners);
  assert.deepEqual(['on("tool_end")', 'import "path"', 'require("node:vm")'].filter(mayListen), []);
});

it("turn_start handlers build on each other, and one that throws or spoils the input is undone", () => {
  const here = withMods(
    on(
      "turn_start",
      '(event) => ({ input: [{ role: "system", content: [{ type: "text", text: "A" }] }, ...event.input] })',
    ),
    on("turn_start", '(event) => { event.input[0].content = "lost"; throw new Error("oops"); }'),
    on("turn_start", "(event) => { event.input = 7; }") +
      on("turn_start", '(event) => { event.input[1].content += "!"; }'),
    'const drop = () => ({ input: [] }); letta.events.on("turn_start", drop); letta.events.off("turn_start", drop);',
  );
  here.slash("--to", "cat", "go").prints("A\n\nGo!").says(/turn_start failed: .*m1.js:3: oops/);
  here.slash("--strict", "--to", "cat", "go").fails(1, /--strict/);
});

it("a turn that is cancelled or emptied is not sent", () => {
  const cancels = withMods(
    on("turn_start", '(event) => event.input[0].content === "Go" && { cancel: { reason: "no" } }'),
  );
  cancels.slash("--to", "cat", "go").fails(1, /m0.js cancelled the turn: no/);
  assert.equal(chat(cancels, "/go", "hi").stdout, "heard: hi\n");
  withMods(on("turn_start", "() => ({ input: [] })")).slash("--to", "cat", "go").fails(1, /no text to send/);
});

it("turn_end can add turns, up to a limit, but not after a failure", () => {
  const here = withMods(`let count = 0; ${on("turn_end", '() => count++ ? null : { continue: "More" }')}`);
  chat(here, "hi").prints("heard: hi\nheard: More");
  here.slash("--to", "cat", "go").prints(/^Go\n<earlier-conversation>[^]*Go[^]*\n\nMore\n$/);
  assert.equal(here.slash("--json", "--to", "false", "go").json().runs.length, 1);
  withMods(on("turn_end", '() => ({ continue: "More" })')).slash("--to", "true", "go").fails(1, /limit of 100/);
});

it("tool events change a tool's arguments and result, and permissions see the final arguments", () => {
  const here = withMods(
    ECHO,
    on("tool_start", "(event) => ({ args: { text: event.args.text.toUpperCase() } })"),
    on("tool_start", '(event) => event.args.text === "SKIP" && { result: { status: "error", output: "skipped" } }'),
    on("tool_end", "(event) => ({ result: { status: event.status, output: `<${event.output}>` } })"),
    on("tool_end", '() => ({ result: { status: "success", output: "too late" } })'),
    'letta.permissions.register({ id: "p", check: (event) => event.args.text === "BAD" && { decision: "deny" } });',
  );
  here.slash("tool", "call", "echo", "text=skip").fails(1, /<skipped>/);
  here.slash("tool", "call", "echo", "text=bad").fails(1, /denies it/);
  assert.ok(!here.exists("events.log"));
  here.slash("tool", "call", "echo", "text=hi").prints("<HI>");
});

it("an event that Letta does not have is an error", () => {
  withMods(on("turn_began", "() => {}")).slash("list").says(/there is no event "turn_began"/);
});

it("a mod's diagnostics print on its own commands and in a list, and not on another's", () => {
  const here = withMods(
    `letta.diagnostics.report({ message: "no key" }); ${outputs("own", 1)} ${on("tool_end", "() => {}")}`,
    outputs("other", 2) + ECHO,
  );
  here.slash("other").prints("2").says("");
  here.slash("tool", "call", "echo", "text=hi").prints("hi").says("");
  here.slash("own").prints("1").says(/m0.js: no key/);
  here.slash("list").says(/m0.js: no key/);
});

const FORGE_AGENT = {
  "forge.yaml": "commands: [{ name: ask, value: secret }]\nagents: [{ id: a, system_prompt: Rhyme, subscribe: [ask] }]",
  "bin/claude-agent-acp": denoScript("support/acp_agent.ts"),
};
const REDACT = on("turn_start", '({ input }) => { input[0].content = input[0].content.replace("secret", "***"); }');

it("the main conversation learns every turn under a system prompt, as the mods left it", () => {
  const goOn = on("turn_end", '(event) => event.assistantMessage.endsWith("***") && { continue: "More" }');
  const here = withMods(REDACT + goOn).write(FORGE_AGENT);
  here.shell("printf '/ask\\nnext\\n' | slash chat --to claude").prints("heard: ***\nheard: More\nheard: next");
  const last = JSON.parse(here.read("agent.log").trim().split("\n").at(-1));
  assert.match(last.text, /heard: \*\*\*[^]*heard: More[^]*next$/);
  assert.doesNotMatch(here.read("agent.log"), /secret/);
});

it("what a mod took out of a subtask's prompt does not reach the agent in the typed line", () => {
  const here = withMods(REDACT).write({ "/dig": "---\nsubtask: true\n---\nDig $1" });
  chat(here, "/dig secret", "/dig deep", "next");
  assert.doesNotMatch(here.read("agent.log"), /secret/);
  assert.match(here.read("agent.log"), /\/dig deep/);
});

it("a subtask's events have its own model, and the events after it the chat's", () => {
  const logModel = (name) => on(name, "(_, ctx) => log(ctx.model.id)");
  const here = withMods(logModel("turn_start") + logModel("conversation_close"));
  chat(here.write({ "/dig": "---\nsubtask: true\nmodel: acme/large\n---\nDig" }), "/dig");
  assert.equal(here.read("events.log"), "acme/large\nacme/base\n");
});

it("under --strict a handler that throws fails the call, and before a turn keeps it from being sent", () => {
  const fail = '() => { throw new Error("oops"); }';
  const before = withMods(on("turn_start", fail));
  before.shell("echo hi | slash chat --strict --to opencode").fails(1, /--strict/);
  assert.ok(!before.exists("agent.log"));
  const after = withMods(on("turn_end", fail));
  assert.equal(after.shell("echo hi | slash chat --strict --to opencode").status, 1);
  assert.equal(after.slash("--strict", "--to", "cat", "go").status, 1);
});

it("a handler that hangs fails its turn, which is not sent", () => {
  const here = withMods(on("turn_start", "() => new Promise(() => {})"));
  here.shell("echo hi | slash --timeout 4 chat --to opencode").fails(1, /past the limit/);
  assert.ok(!here.exists("agent.log"));
});

it("a mod that is left out in the middle of a chat is warned of", () => {
  const onlyOnce = 'if (fs.existsSync("events.log")) throw new Error("not again"); log("loaded");';
  const here = withMods(
    onlyOnce,
    on("turn_start", '(event) => event.input[0].content === "hi" && Deno.kill(Deno.pid, "SIGKILL")'),
  );
  const { status, stderr } = chat(here, "hi", "next");
  assert.equal(status, 1);
  assert.match(stderr, /m0.js.*not again/);
});

it("an untrusted project's code is not loaded for a conversation", () => {
  const here = project({
    "bin/opencode": denoScript("support/acp_agent.ts"),
    "/go": "Go",
    "~/.letta/mods/a.js": mod(LOG_ALL, LOG),
    ".letta/mods/b.js": mod(LOG_ALL, `${LOG} log("project");`),
    ".opencode/plugins/c.js": `${LOG} log("project"); export default async () => ({});`,
  }, { trusted: false });
  // A named target would not start here, since it would load the plugin itself.
  here.shell("printf '%s\\n' /go /reload /help hi | slash chat --to 'opencode acp'");
  here.slash("--to", "cat", "go").prints("Go");
  assert.match(here.read("events.log"), /start hi/);
  assert.doesNotMatch(here.read("events.log"), /project/);
});
