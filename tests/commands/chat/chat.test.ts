import assert from "node:assert/strict";
import { it } from "node:test";
import { command, mod, outputs, plugin } from "../../support/code.ts";
import { denoScript, isRunning, project, quote, until } from "../../support/project.ts";
import { inTerminal, needs } from "../../support/terminal.ts";

/** A project in which `opencode` is the tests' stand-in agent. */
function withAgent(files = {}) {
  return project({ "bin/opencode": denoScript("support/acp_agent.ts"), ...files });
}

/** Pipes lines into a chat. */
function chat(here, ...lines) {
  const words = lines.map(quote).join(" ");
  return here.shell(`printf '%s\\n' ${words} | slash chat --to opencode`);
}

/** What the stand-in agent recorded about each prompt that it received. */
function promptsReceived(here) {
  const lines = here.read("agent.log").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

it("agent and model apply to one command only", () => {
  const here = withAgent({ "/go": "---\nagent: plan\nmodel: acme/large\n---\nGo $1" });
  chat(here, "/go now", "next").prints("heard: Go now\nheard: next");
  const settings = promptsReceived(here).map(({ sessionId, mode, model }) => [sessionId, mode, model]);
  assert.deepEqual(settings, [["s1", "plan", "acme/large"], ["s1", "build", "acme/base"]]);
  assert.ok(!isRunning(promptsReceived(here)[0].pid));
});

it("after a command the model is again the one that the chat was started with", () => {
  const here = withAgent({ "/go": "---\nmodel: acme/large\n---\nGo" });
  here.shell("printf '/go\\nnext\\n' | slash chat --to opencode --model acme/mine");
  assert.deepEqual(promptsReceived(here).map(({ model }) => model), ["acme/large", "acme/mine"]);
});

it("an agent that is refused is left out with a warning", () => {
  const here = withAgent({ "/go": "---\nagent: nobody\n---\nGo" });
  chat(here, "/go").prints("heard: Go").says(/agent "nobody" is left out/);
});

it("a command's agent never sets a permission mode, however the agent offers its modes", () => {
  const agent = denoScript("support/acp_agent.ts");
  const files = {
    ".claude/commands/go.md": "---\ncontext: fork\nagent: acceptEdits\n---\nGo",
    "bin/claude-agent-acp": agent,
  };
  for (const env of [{}, { AGENT_HAS_MODES: "1" }]) {
    for (const to of ["claude", "claude-agent-acp"]) {
      const here = project(files, { env });
      here.shell(`echo /go | slash chat --to ${to}`).prints("heard: Go").says(/agent "acceptEdits" is left out/);
      assert.equal(promptsReceived(here)[0].mode, "build");
    }
  }
});

it("OpenCode's modes are agents under any command line, and the user may name any agent's mode", () => {
  const here = withAgent({ "/go": "---\nagent: plan\n---\nGo" });
  here.shell("echo /go | AGENT_NAME=OpenCode AGENT_HAS_MODES=1 slash chat --to 'opencode acp'").says("");
  here.shell("echo hello | slash chat --to 'opencode acp' --agent acceptEdits").says("");
  assert.deepEqual(promptsReceived(here).map(({ mode }) => mode), ["plan", "acceptEdits"]);
});

it("under --strict nothing is sent once an agent is left out", () => {
  const here = withAgent({ "/go": "---\nagent: nobody\n---\nGo" });
  here.shell("echo /go | slash chat --strict --to opencode").fails(1, /--strict/);
  here.shell("echo hello | slash chat --strict --to opencode --agent nobody").fails(1, /--strict/);
  assert.ok(!here.exists("agent.log"));
});

it("a list of tools that a command line's agent cannot be held to is warned of", () => {
  const here = withAgent({
    "forge.yaml": "commands: [{ name: go, value: Go }]\nagents: [{ id: a, tools: [read], subscribe: [go] }]",
  });
  here.shell("echo /go | slash chat --to 'opencode acp'").prints("heard: Go").says(/its list of tools/);
});

it("a command file overrides /help, even a broken one, but not /exit", () => {
  chat(withAgent(), "/help").prints(/^\/help +List the commands$/m);
  const here = withAgent({ "/help": "Explain $1", "/exit": "Never" });
  chat(here, "/help this", "/exit").prints("heard: Explain this");
  chat(withAgent({ ".gemini/commands/help.toml": "prompt = " }), "/help").fails(1, /help\.toml:1/);
});

function withForgeAgent() {
  const agent = denoScript("support/acp_agent.ts");
  return withAgent({
    "forge.yaml": "commands: [{ name: go, value: Go }]\nagents: [{ id: a, system_prompt: Rhyme, subscribe: [go] }]",
    "bin/gemini": agent,
    "bin/claude-agent-acp": agent,
  });
}

it("a Forge agent's system prompt applies to its one turn, which keeps the chat's messages and model", () => {
  for (const to of ["claude", "gemini", "GEMINI_SYSTEM_MD=$SLASH_SYSTEM_FILE gemini"]) {
    const here = withForgeAgent();
    here.shell(`printf 'first\\n/go\\nnext\\n' | slash chat --model acme/mine --to ${quote(to)}`);
    const received = promptsReceived(here);
    assert.deepEqual(received.map(({ system, meta }) => system || meta?.systemPrompt), [undefined, "Rhyme", undefined]);
    assert.match(received[1].text, /heard: first[^]*Go$/);
    assert.equal(received[1].model, "acme/mine");
    assert.match(received[2].text, /Go[^]*heard: Go[^]*next$/);
  }
});

it("a system prompt that the agent cannot take is warned of", () => {
  for (const to of ["opencode", "'opencode acp'"]) {
    withForgeAgent().shell(`echo /go | slash chat --to ${to}`).prints("heard: Go").says(/warning: .*system prompt/);
  }
});

it("a subtask has its own conversation, and only its result comes back", () => {
  const here = withAgent({ "/dig": "---\nsubtask: true\n---\nLong instructions\nfound" });
  chat(here, "/dig", "next");
  const [task, next] = promptsReceived(here);
  assert.deepEqual([task.sessionId, next.sessionId, next.past], ["s2", "s1", []]);
  assert.match(next.text, /heard: found[^]*next$/);
  assert.doesNotMatch(next.text, /Long instructions/);
});

it("the built-ins go to the agent where it offers them, and a prompt is never taken for one", () => {
  const here = withAgent({ "/go": "$ARGUMENTS" });
  chat(here, "/undo", "/share", "/go /undo", "$undo", "$5").says(/does not offer \/share/);
  assert.deepEqual(promptsReceived(here).map(({ text }) => text), ["/undo", "\u2060/undo", "\u2060$undo", "$5"]);
});

it("mods keep their state until /reload, which disposes them", () => {
  const here = withAgent({
    "~/.letta/mods/a.js": mod(`let n = 0; ${outputs("count", "++n")} return () => console.error("disposed");`),
  });
  chat(here, "/count", "/count", "/reload", "/count").prints("1\n2\n1").says(/disposed[^]*reloaded[^]*disposed/);
});

it("while the agent is busy only a runWhenBusy command runs, and it may not return a prompt", () => {
  const runWhenBusy = "runWhenBusy: true,";
  // The stand-in agent stays busy with "wait" until the file "go" exists.
  const releaseAgent = `() => {
    setTimeout(() => fs.writeFileSync("go", ""), 200);
    return { type: "output", output: "now" };
  }`;
  const commands = [
    outputs("later", '"later"'),
    command("cut", '() => ({ type: "prompt", content: "no" })', runWhenBusy),
    command("now", releaseAgent, runWhenBusy),
  ];
  const here = withAgent({ "~/.letta/mods/a.js": mod(commands.join(""), 'import fs from "fs";') });
  const { status, stdout, stderr } = chat(here, "wait", "/later", "/cut", "/now");
  assert.equal(status, 1);
  assert.match(stdout, /now\n[^]*heard: wait\nlater/);
  assert.match(stderr, /\/cut ran while the agent was busy/);
});

it("a mod's fork has the conversation so far, and leaves it as it was", () => {
  const run = `async (ctx) => {
    for await (const chunk of await (await ctx.conversation.fork()).sendMessageStream([{ role: "user", content: "aside" }]));
    return { type: "output", output: "messages: " + (await ctx.conversation.getHistory()).length };
  }`;
  const here = withAgent({ "~/.letta/mods/a.js": mod(command("btw", run)) });
  chat(here, "first", "/btw", "second").prints("heard: first\nmessages: 2\nheard: second");
  const sessions = promptsReceived(here).map(({ sessionId, past }) => [sessionId, past]);
  assert.deepEqual(sessions, [["s1", []], ["s2", ["first"]], ["s1", ["first"]]]);
});

it("an agent that dies, or is no agent, ends the chat with the reason", () => {
  chat(withAgent(), "die").fails(1, /opencode ended with exit status 9/);
  project().slash("--timeout", "1", "chat", "--to", "sleep 60").fails(1, /did not answer over ACP/);
  project().slash("chat", "--to", "llm").fails(2, /does not speak ACP/);
});

it("on a terminal it completes, remembers, asks, draws panels and can be interrupted", needs(), () => {
  const panel = `(ctx) => {
    letta.ui.openPanel({ id: "p", render: () => "panel " + letta.capabilities.ui.panels });
    return { type: "handled" };
  }`;
  const here = withAgent({
    "/greet": "Greet $1",
    "~/.letta/mods/a.js": mod(command("pin", panel, "showInTranscript: false,")),
  });
  return inTerminal(here, async (terminal) => {
    terminal.enter("slash chat");
    await terminal.sees(/^>$/m);
    terminal.enter("/pin");
    await terminal.sees(/ends\npanel true\n>$/);
    terminal.keys("/gr", "Tab");
    await terminal.sees(/> \/greet$/);
    terminal.enter("Ada");
    await terminal.sees(/> \/greet Ada\nheard: Greet Ada\npanel true\n>$/);
    terminal.keys("Up");
    await terminal.sees(/panel true\n> \/greet Ada$/);
    terminal.keys("C-c");
    terminal.enter("edit");
    await terminal.sees(/Write a.txt\n(panel true\n)?1 Allow, 2 Reject\?$/);
    terminal.enter("maybe");
    await terminal.sees(/maybe\n(panel true\n)?1 Allow, 2 Reject\?$/);
    terminal.enter("allow");
    await terminal.sees(/yes; heard: edit\npanel true\n>$/);
    terminal.enter("wait");
    await terminal.sees(/waiting/);
    terminal.keys("C-c");
    await terminal.sees(/waiting\nslash: stopping\npanel true\n>$/);
    terminal.keys("C-d");
    await terminal.sees(/\$$/);
    assert.match(here.read("~/.local/state/slash/chat_history"), /\/greet Ada/);
  });
});

it("a subtask starts from the chat's agent and model", () => {
  const here = withAgent({
    "/dig": "---\nsubtask: true\n---\nDig",
    "/big": "---\nsubtask: true\nmodel: acme/large\n---\nBig",
  });
  here.shell("printf '/dig\\n/big\\n' | slash chat --to opencode --agent plan --model acme/mine");
  const settings = promptsReceived(here).map(({ mode, model }) => [mode, model]);
  assert.deepEqual(settings, [["plan", "acme/mine"], ["plan", "acme/large"]]);
});

it("a piped chat fails if nobody could answer the agent's request, and goes on", () => {
  const { status, stdout } = chat(withAgent(), "edit", "next");
  assert.deepEqual([status, stdout], [1, "· Write\nno; heard: edit\nheard: next\n"]);
});

it("a piped line never answers a request for permission, however late it comes", async () => {
  const { child, output, done } = withAgent().start("chat", "--to", "opencode");
  child.stdin.write("edit\n");
  await until(() => /asks to/.test(output.stdout + output.stderr));
  child.stdin.end("yes\n");
  const { status, stdout } = await done;
  assert.deepEqual([status, stdout], [1, "· Write\nno; heard: edit\nheard: yes\n"]);
});

it("a piped line never answers the question of trust", async () => {
  const files = { "bin/opencode": denoScript("support/acp_agent.ts"), "/go": "!`touch ran`" };
  const here = project(files, { trusted: false });
  const { child, output, done } = here.start("chat", "--to", "opencode");
  child.stdin.write("/go\n");
  await until(() => /trust/i.test(output.stdout + output.stderr));
  child.stdin.end("y\n");
  const { status, stdout } = await done;
  assert.deepEqual([status, stdout, here.exists("ran")], [3, "heard: y\n", false]);
});

it("a piped chat fails if a command says that it did", () => {
  const failing = command("bad", '() => ({ type: "output", output: "no", success: false })');
  const { status, stdout } = chat(withAgent({ "~/.letta/mods/a.js": mod(failing) }), "/bad", "next");
  assert.deepEqual([status, stdout], [1, "no\nheard: next\n"]);
});

it("a plugin of either version reads the chat's messages", () => {
  const readsContext = `await ctx.command.transform((commands) => commands.add({
    name: "two",
    async execute({ sessionID }) {
      const texts = (await ctx.session.context({ sessionID })).map((each) => each.text ?? each.content[0].text);
      await ctx.session.synthetic({ sessionID, text: texts.join("|"), resume: false });
    },
  }));`;
  const readsMessages = `export default async ({ client }) => ({
    config(config) { config.command = { one: { template: "One" } }; },
    async "command.execute.before"({ sessionID }, output) {
      const { data } = await client.session.messages({ path: { id: sessionID } });
      output.parts[0].text = data.map(({ info, parts }) => info.role + "=" + parts[0].text).join("|");
    },
  });`;
  const here = withAgent({
    ".opencode/plugins/one.js": readsMessages,
    ".opencode/plugins/two.js": plugin("two", readsContext),
  });
  chat(here, "hi", "/two", "/one").prints("heard: hi\nhi|heard: hi\nheard: user=hi|assistant=heard: hi");
});

const withQuirks = (quirks, files) =>
  project({ "bin/agent": denoScript("support/acp_agent.ts"), ...files }, {
    env: { AGENT_QUIRKS: JSON.stringify(quirks) },
  });

it("the model that the agent has announced is the one that is set back", () => {
  const here = withQuirks({ switchesTo: "acme/picked" }, { "/go": "---\nmodel: acme/large\n---\nGo" });
  here.shell("printf '/undo\\n/go\\nnext\\n' | slash chat --to agent").says("");
  assert.deepEqual(promptsReceived(here).map(({ model }) => model), ["acme/base", "acme/large", "acme/picked"]);
});

it("an agent that says that it takes a system prompt is given it, and the session is then closed", () => {
  for (const to of ["agent", "codex"]) {
    const here = withQuirks({ capabilities: { systemPrompt: {}, close: {} } }, {
      "forge.yaml": "commands: [{ name: go, value: Go }]\nagents: [{ id: a, system_prompt: Rhyme, subscribe: [go] }]",
      "bin/codex-acp": denoScript("support/acp_agent.ts"),
    });
    const { stderr } = here.shell(`echo /go | slash chat --to ${to}`).prints("heard: Go");
    assert.doesNotMatch(stderr, /system prompt/);
    assert.deepEqual(promptsReceived(here)[0].systemPrompt, {
      mode: "append",
      content: [{ type: "text", text: "Rhyme" }],
    });
    assert.equal(here.read("closed"), "s2");
  }
});

it("a subtask's session is closed only if the agent can close one", () => {
  for (const capabilities of [{ close: {} }, {}]) {
    const here = withQuirks({ capabilities }, { "/dig": "---\nsubtask: true\n---\nDig" });
    here.shell("echo /dig | slash chat --to agent").prints("heard: Dig");
    assert.equal(here.exists("closed"), "close" in capabilities);
  }
});
