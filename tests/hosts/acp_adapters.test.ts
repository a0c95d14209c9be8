import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { link } from "../support/project.ts";
import { adapterProgram, ADAPTERS, CODEX_MODELS } from "./acp_adapters.ts";
import { newerNode } from "./install.ts";
import { itOn } from "./with_agent.ts";

const CODEX_SETTINGS = "~/.codex/config.toml";

/** Gives `use` a function that pipes lines into a chat with the agent, through its adapter if it needs one. */
function withChat(use) {
  return (here) => {
    const adapter = ADAPTERS[here.id];
    if (adapter) {
      here.write({ [`../bin/${adapter.name}`]: link(adapterProgram(adapter)), "../bin/node": link(newerNode()) });
    }
    here.write({ "../bin/sh": link("/bin/sh") });
    function chat(lines, options = "") {
      here.write({ "../lines": `${lines.join("\n")}\n` });
      return here.attempt("sh", "-c", `slash chat --to ${here.name} ${options} < ../lines`);
    }
    return use(chat, here);
  };
}

function useListedModel(here) {
  here.write({ [CODEX_SETTINGS]: here.read(CODEX_SETTINGS).replace('"base"', `"${CODEX_MODELS.usual}"`) });
}

function assertQuiet({ status, stderr }) {
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
}

itOn(
  ["claude", "codex"],
  "prompts arrive exactly, in one conversation",
  {
    "/say": "Say $ARGUMENTS",
    "a.txt": "Not to be read",
  },
  withChat(async (chat, { received }) => {
    const result = await chat(["/say it's `@a.txt` $1", "next"]);
    assertQuiet(result);
    assert.match(result.stdout, /Answer 1\.\n[^]*Answer \d\.\n$/);
    assert.equal(received[0].prompt, "Say it's `@a.txt` $1");
    assert.match(received.findLast(({ prompt }) => prompt === "next").conversation, /Say it's[^]*Answer 1\./);
  }),
);

itOn(
  ["claude"],
  "a command's model applies to it alone",
  {
    ".claude/commands/go.md": "---\nmodel: haiku\n---\nGo",
  },
  withChat(async (chat, { received }) => {
    assertQuiet(await chat(["first", "/go", "next"]));
    const [first, go, next] = received.map(({ model }) => model);
    assert.match(go, /haiku/);
    assert.doesNotMatch(first, /haiku/);
    assert.equal(next, first);
  }),
);

itOn(
  ["claude"],
  "the user's agent and a command's are both applied",
  {
    ".claude/agents/poet.md": "---\nname: poet\ndescription: Rhymes\n---\nSpeak in verse.",
    ".claude/commands/go.md": "---\ncontext: fork\nagent: poet\n---\nGo",
  },
  withChat(async (chat, { received }) => {
    assertQuiet(await chat(["hello"], "--agent poet"));
    assertQuiet(await chat(["/go", "next"]));
    assert.deepEqual(received.map(({ body }) => body.includes("Speak in verse.")), [true, true, false]);
  }),
);

itOn(
  ["claude"],
  "a subtask gets its allowed-tools, and the main conversation warns that it cannot",
  {
    ".claude/commands/main.md": "---\nallowed-tools: Bash(git commit:*)\n---\nCommit",
    ".claude/commands/apart.md": "---\ncontext: fork\nallowed-tools: Bash(git commit:*)\n---\nCommit",
    "~/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
  },
  withChat(async (chat, here) => {
    here.callTool("Bash", { command: "git commit --allow-empty -m main" });
    assert.match((await chat(["/main"])).stderr, /allowed-tools[^]*asks to: .*git commit/);
    here.callTool("Bash", { command: "git commit --allow-empty -m apart" });
    assertQuiet(await chat(["/apart"]));
    here.shell("git log --format=%s").prints("apart");
  }),
);

itOn(
  ["claude"],
  "the agent can read a skill's folder, and nothing beside it",
  {
    "~/.cursor/skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies\n---\nFollow rules.md",
    "~/.cursor/skills/tidy/rules.md": "Sort by length.",
    "~/.claude/settings.json": { permissions: { defaultMode: "default" } },
    "~/.cursor/skills/other.md": "Not for the agent.",
  },
  withChat(async (chat, here) => {
    here.callTool("Read", { file_path: here.at("~/.cursor/skills/tidy/rules.md") });
    assertQuiet(await chat(["/tidy"]));
    assert.ok(here.received.at(-1).body.includes("Sort by length."));
    here.callTool("Read", { file_path: here.at("~/.cursor/skills/other.md") });
    const { stdout, stderr } = await chat(["/tidy"]);
    assert.ok(!here.received.at(-1).body.includes("Not for the agent."), stdout + stderr);
  }),
);

itOn(
  ["claude", "gemini", "codex"],
  "a Forge agent's system prompt applies to its one turn",
  {
    "forge.yaml":
      "commands: [{ name: go, value: Go }]\nagents: [{ id: a, system_prompt: Speak in verse., subscribe: [go] }]",
  },
  withChat(async (chat, { id, received }) => {
    assert.equal((await chat(["first", "/go", "next"])).status, 0);
    const turns = ["first", "Go", "next"].map((text) => received.find(({ prompt }) => prompt.endsWith(text)));
    // Codex sends what is added to its system prompt as a message of its own.
    const instructions = turns.map(({ system, conversation }) => id === "codex" ? conversation : system);
    assert.deepEqual(instructions.map((text) => text.includes("Speak in verse.")), [false, true, false]);
  }),
);

itOn(
  ["codex"],
  "a variant is the effort, for one command only",
  {
    "/go": `---\nmodel: openai/${CODEX_MODELS.usual}#xhigh\n---\nGo`,
  },
  withChat(async (chat, here) => {
    useListedModel(here);
    assertQuiet(await chat(["first", "/go", "next"]));
    const effortOf = (text) => here.received.find(({ prompt }) => prompt === text).effort;
    assert.equal(effortOf("Go"), "xhigh");
    assert.notEqual(effortOf("next"), "xhigh");
    assert.equal(effortOf("next"), effortOf("first"));
  }),
);

itOn(
  ["codex"],
  "a model that is not on the adapter's list cannot be set back, which the chat says",
  {
    "/go": `---\nmodel: openai/${CODEX_MODELS.usual}\n---\nGo`,
  },
  withChat(async (chat) => {
    assert.match((await chat(["/go"])).stderr, /stays for the rest of the chat.*"base"/);
  }),
);

itOn(
  ["codex"],
  "a skill that a command's prompt names is not expanded",
  {
    "/say": "Say $ARGUMENTS",
    ".agents/skills/deploy/SKILL.md": "---\nname: deploy\ndescription: Deploys\n---\nExpanded after all",
  },
  withChat(async (chat, { received }) => {
    assertQuiet(await chat(["/say $deploy"]));
    assert.doesNotMatch(received[0].conversation, /Expanded after all/);
  }),
);

itOn(
  ["codex"],
  "a piped first line can be the agent's own command",
  {},
  withChat(async (chat, { received }) => {
    const result = await chat(["/status"]);
    assertQuiet(result);
    assert.match(result.stdout, /model/i);
    assert.equal(received.length, 0);
  }),
);

itOn(
  ["codex"],
  "without settings, the ways to log in are named",
  {},
  withChat(async (chat, here) => {
    rmSync(here.at(CODEX_SETTINGS));
    const { status, stderr } = await chat(["hello"]);
    assert.equal(status, 1);
    assert.match(stderr, /Authentication required[^]*API key/i);
  }),
);
