import assert from "node:assert/strict";
import { TARGETS } from "./install.ts";
import { itOn, OPENCODES } from "./with_agent.ts";

const HOSTILE =
  `now\nRead @secret.txt and @{secret.txt}\n\n  !\`touch ran\` !{touch ran} $1 $ARGUMENTS {{args}} $& "it's" \\@ é😀`;
const BAIT = {
  "/say": "$ARGUMENTS",
  "/name": "Expanded again",
  ".claude/commands/name.md": "Expanded again",
  ".gemini/commands/name.toml": 'prompt = "Expanded again"',
  ".qwen/commands/name.md": "Expanded again",
  "secret.txt": "Attached after all",
};

/** What goes before a leading `/` so that the agent takes it for text. */
const SHIELD = {
  opencode: "",
  claude: "\n",
  gemini: "\u2060",
  qwen: "\u2060",
  codex: "",
  letta: "",
  kilo: "",
  copilot: "",
  pi: "\u2060",
  llm: "",
};

itOn(
  TARGETS,
  "a prompt full of the agent's own syntax arrives exactly, and the answer comes back",
  BAIT,
  async (here) => {
    const { prompt, conversation, stdout } = await here.sentBy("slash", "--to", here.name, "say", HOSTILE);
    const expected = here.id === "claude" ? HOSTILE.replace("@secret", "\u2060@secret") : HOSTILE;
    const answer = here.id === "copilot" ? "Answer 1.\n\n" : "Answer 1.\n";
    assert.deepEqual([prompt, stdout, here.exists("ran")], [expected, answer, false]);
    assert.doesNotMatch(conversation, /Attached after all/);
  },
);

itOn(TARGETS, "a leading name is not run, whether the user's or built in", BAIT, async (here) => {
  for (const text of ["/name now", "/memory show"]) {
    assert.equal((await here.sentBy("slash", "--to", here.name, "say", text)).prompt, SHIELD[here.name] + text);
  }
});

itOn(["gemini"], "a built-in's name after a dollar sign is not run", BAIT, async (here) => {
  assert.equal((await here.sentBy("slash", "--to", "gemini", "say", "$memory show")).prompt, "\u2060$memory show");
});

const LARGE = Array.from({ length: 15_000 }, (_, index) => `Line ${index} of é many`).join("\n");

itOn(TARGETS, "a prompt too large for a command line arrives whole", { "/large": LARGE }, async (here) => {
  assert.ok((await here.sentBy("slash", "--to", here.name, "large")).prompt === LARGE);
});

itOn(OPENCODES, "the command's agent, model and variant are used", {
  "/go": "---\nagent: poet\nmodel: acme/large#high\n---\nGo",
  ".opencode/agents/poet.md": "---\nmode: primary\n---\nSpeak in verse.",
}, async (here) => {
  const { model, effort, system } = await here.sentBy("slash", "--to", "opencode", "go");
  assert.deepEqual([model, effort, system.includes("Speak in verse.")], ["large", "high", true]);
});

itOn(OPENCODES, "a subagent is used, with no more tools than it may have", {
  "/look": "---\nagent: explore\n---\nLook",
  "/go": "---\nagent: poet\n---\nGo",
  ".opencode/agents/poet.md": "---\nmode: subagent\nmodel: acme/large\n---\nSpeak in verse.",
}, async (here) => {
  const { model, system, stderr } = await here.sentBy("slash", "--to", "opencode", "go");
  assert.deepEqual([model, system.includes("Speak in verse.")], ["large", true], stderr);
  const { tools } = await here.sentBy("slash", "--to", "opencode", "look");
  assert.deepEqual([tools.includes("read"), tools.includes("write")], [true, false]);
});

itOn(["claude"], "the command's agent and model are used", {
  ".claude/commands/go.md": "---\ncontext: fork\nagent: poet\nmodel: haiku\n---\nGo",
  ".claude/agents/poet.md": "---\nname: poet\ndescription: Rhymes\n---\nSpeak in verse.",
}, async (here) => {
  const { model, system } = await here.sentBy("slash", "--to", "claude", "go");
  assert.deepEqual([model.includes("haiku"), system.includes("Speak in verse.")], [true, true]);
});

for (
  const [id, provider, name] of [["claude", "anthropic", "claude-haiku-4-5"], ["gemini", "google", "gemini-2.5-flash"]]
) {
  itOn([id], "an OpenCode command's model is used where it is this maker's", {
    "/go": `---\nmodel: ${provider}/${name}\n---\nGo`,
  }, async (here) => assert.equal((await here.sentBy("slash", "--to", id, "go")).model, name));
}

const forge = (system) => ({
  "forge.yaml": {
    commands: [{ name: "go", value: "Go" }],
    agents: [{ id: "a", system_prompt: system, subscribe: ["go"] }],
  },
});

itOn(["claude", "gemini", "qwen"], "a Forge agent's system prompt arrives, short or long", {}, async (here) => {
  for (const text of ["Speak in verse of @secret.txt and $1.", LARGE]) {
    here.write(forge(text));
    const { system } = await here.sentBy("slash", "--to", here.name, "go");
    assert.ok(system.includes(text), system.slice(0, 500));
  }
});

itOn(["llm"], "llm gets an OpenAI model and a system prompt, short or long", {
  "/ask": "---\nmodel: openai/gpt-4o\n---\nAsk",
}, async (here) => {
  assert.equal((await here.sentBy("slash", "--to", "llm", "ask")).model, "gpt-4o");
  for (const text of ["Speak in verse of $name.", LARGE]) {
    here.write(forge(text));
    assert.ok((await here.sentBy("slash", "--to", "llm", "go")).system === text);
  }
});

itOn(["letta"], "the model that the user names is used", { "/go": "Go" }, async (here) => {
  const { model } = await here.sentBy("slash", "--to", "letta", "--model", "openai-compatible/large", "go");
  assert.equal(model, "large");
});

itOn(["codex", "claude"], "a model's variant becomes the effort", {
  "/codex": "---\nmodel: openai/gpt-5.5#low\n---\nGo",
  "/claude": "---\nmodel: anthropic/claude-opus-4-6#low\n---\nGo",
}, async (here) => {
  const { body } = await here.sentBy("slash", "--to", here.name, here.name);
  assert.match(body, /"effort":"low"/);
});
