import assert from "node:assert/strict";
import { it } from "node:test";
import { denoScript, link, project, until } from "../../support/project.ts";
import { inTerminal, needs } from "../../support/terminal.ts";

/** A project in which each program that speaks ACP is the tests' stand-in agent, with these quirks. */
function withAgent(quirks = {}, files = {}, options = {}) {
  const agent = denoScript("support/acp_agent.ts");
  const programs = { "bin/opencode": agent, "bin/gemini": agent, "bin/claude-agent-acp": agent };
  const env = { AGENT_QUIRKS: JSON.stringify(quirks) };
  return project({ ...programs, "/say": "$ARGUMENTS", ...files }, { ...options, env });
}

function promptsReceived(here) {
  return here.read("agent.log").trim().split("\n").map((line) => JSON.parse(line));
}

function selectOption(id, category, ...values) {
  const options = values.map((value) => ({ value, name: value }));
  return { id, name: id, category, type: "select", currentValue: values[0], options };
}

function chunk(text, messageId) {
  return { sessionUpdate: "agent_message_chunk", content: { type: "text", text }, messageId };
}

it("an agent's own option for agents is used, and the permission mode is left alone", () => {
  const here = withAgent({ options: [selectOption("agent", null, "default", "reviewer")] }, {
    ".claude/commands/go.md": "---\ncontext: fork\nagent: reviewer\n---\nGo",
    ".claude/commands/sly.md": "---\ncontext: fork\nagent: acceptEdits\n---\nGo",
  });
  here.shell("echo /go | slash chat --to claude").says("");
  here.shell("echo hello | slash chat --to claude --agent reviewer").says("");
  here.shell("echo /sly | slash chat --to claude");
  const received = promptsReceived(here);
  assert.deepEqual(received.map(({ mode }) => mode), ["build", "build", "build"]);
  assert.deepEqual(received.slice(0, 2).map(({ agent }) => agent), ["reviewer", "reviewer"]);
});

it("a variant is set as the option for the level of thought, for one command only", () => {
  const options = [selectOption("reasoning", "thought_level", "low", "high")];
  const here = withAgent({ options }, { "/go": "---\nmodel: acme/large#high\n---\nGo" });
  here.shell("printf '/go\\nnext\\n' | slash chat --to opencode").says("");
  assert.deepEqual(promptsReceived(here).map(({ reasoning }) => reasoning), ["high", "low"]);
});

it("a model that cannot be set back is warned of", () => {
  const files = { "/go": "---\nmodel: acme/large\n---\nGo" };
  withAgent({ model: "nobody" }, files).shell("echo /go | slash chat --to opencode")
    .prints("heard: Go").says(/"acme\/large" stays for the rest of the chat, since it cannot be set back to "nobody"/);
  withAgent({ model: "" }, files).shell("echo /go | slash chat --to opencode").says(/"acme\/large" stays/);
});

it("messages do not run together, and the pieces of one do", () => {
  const toolCall = { sessionUpdate: "tool_call", toolCallId: "t", title: "ls" };
  const updates = [chunk("a", "1"), chunk("b", "1"), chunk("c", "2"), toolCall, chunk("d\n"), toolCall];
  withAgent({ updates }).slash("--to", "gemini", "say", "hi").prints("ab\nc\nd\nheard: hi");
});

it("a request for permission shows the latest title of its tool call", () => {
  withAgent().slash("--to", "gemini", "say", "edit").says(/asks to: Write a\.txt; refused/);
});

it("a piped first line can be a command that the agent announces late", () => {
  withAgent({ announcesLate: true }).shell("echo /undo | slash chat --to opencode").prints("heard: /undo");
});

it("an agent that wants a login has its ways named", () => {
  const authMethods = [{ id: "key", name: "API key", description: "Set ACME_KEY" }];
  withAgent({ authMethods }).slash("--to", "gemini", "say", "hi").fails(1, /required[^]*API key: Set ACME_KEY/);
});

it("an unknown version of the protocol ends the call", () => {
  withAgent({ protocolVersion: 99 }).slash("--to", "gemini", "say", "hi").fails(1, /version 99 of ACP/);
});

it("a subtask's session gets a trusted command's tools and a skill's folder", () => {
  const header = "---\ncontext: fork\nallowed-tools: Bash(git commit:*)\n---\nGo";
  const files = { "~/.claude/skills/mine/SKILL.md": header, ".claude/commands/theirs.md": header };
  const here = withAgent({}, files, { trusted: false });
  here.shell("printf '/mine\\n/theirs\\n' | slash chat --to claude").says(/allowed-tools of \/theirs are left out/);
  const [mine, theirs] = promptsReceived(here);
  assert.deepEqual(mine.meta.claudeCode.options.allowedTools, ["Bash(git commit:*)"]);
  assert.deepEqual(mine.folders, [here.at("~/.claude/skills/mine")]);
  assert.equal(theirs.meta, undefined);
  here.shell("echo /mine | slash chat --to claude-agent-acp").says(/allowed-tools are left out/);
});

it("a grant that the main conversation cannot take is warned of", () => {
  const here = withAgent({}, { "~/.claude/skills/go/SKILL.md": "---\nallowed-tools: Edit\n---\nGo" });
  here.shell("echo /go | slash chat --to claude").says(/takes no allowed-tools/);
  here.shell("echo /go | slash chat --to gemini").says(/takes no more folders/);
});

it("during a skill's turn, only a read within its folder is allowed unasked", () => {
  const here = withAgent({}, {
    "~/.claude/skills/go/SKILL.md": "---\ndescription: d\n---\nedit",
    "~/.claude/skills/go/rules.md": "Rules",
    "~/.claude/skills/go/out": link("../../../secret"),
    "~/secret": "Secret",
  });
  function answers(kind, ...names) {
    const locations = names.map((name) => ({ path: here.at(`~/.claude/skills/go/${name}`) }));
    here.write({ "tool_call.json": { kind, locations } });
    return here.shell("printf '/go\\nedit\\n' > lines; slash chat --to gemini < lines").stdout.match(/\w+(?=; heard)/g);
  }
  assert.deepEqual(answers("read", "rules.md"), ["yes", "no"]);
  assert.deepEqual(answers("read", "rules.md", "out"), ["no", "no"]);
  assert.deepEqual(answers("read"), ["no", "no"]);
  assert.deepEqual(answers("edit", "rules.md"), ["no", "no"]);
});

for (const line of ["slash chat", "slash --to gemini say edit"]) {
  it(`Ctrl-C cancels a request for permission in ${line}`, needs(), () => {
    const here = withAgent();
    return inTerminal(here, async (terminal) => {
      terminal.enter(line);
      if (line === "slash chat") {
        await terminal.sees(/^>$/m);
        terminal.enter("edit");
      }
      await terminal.sees(/2 Reject\?$/);
      terminal.type("half an answer");
      terminal.keys("C-c");
      await until(() => here.exists("outcome") && here.read("outcome"));
      assert.equal(here.read("outcome"), "cancelled");
    });
  });
}

it("a chat shows a spinner until the agent's first words", needs(), () => {
  const here = withAgent();
  return inTerminal(here, async (terminal) => {
    terminal.enter("slash chat");
    await terminal.sees(/^>$/m);
    terminal.enter("think");
    await terminal.sees(/> think\n. waiting for opencode\n…$/);
    here.write({ go: "" });
    await terminal.sees(/> think\nheard: think\n>$/);
  });
});
