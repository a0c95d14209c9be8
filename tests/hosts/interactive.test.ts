import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { until } from "../support/project.ts";
import { inTerminal } from "../support/terminal.ts";
import { answeredQuestions } from "./offline_settings.ts";
import { itOn, OPENCODES } from "./with_agent.ts";

const INTERFACES = ["claude", "codex", "gemini", "qwen", "kilo", "copilot", ...OPENCODES];

/** Pipes a text to `slash -i`, and gives what the model receives. `use` gets the terminal once the answer is on it. */
async function open(here, words, text, use = async (_terminal) => {}) {
  here.write({ "../piped": text });
  if (!here.received.length) here.write(answeredQuestions(here.id, here.root, here.read));
  const before = here.received.length;
  await inTerminal(here, async (terminal) => {
    terminal.enter(`cat ../piped | slash -i --to ${here.name} ${words}`);
    await until(() => here.received.length > before, () => `a turn, in:\n${terminal.screen()}`, 90_000);
    await use(terminal);
  }, { width: 140 });
  return here.received[before];
}

function pressUntil(terminal, key, isDone) {
  return until(async () => {
    terminal.keys(key);
    await delay(400);
    return isDone();
  }, terminal.screen);
}

const BAIT = {
  "/say": "$ARGUMENTS",
  "/name": "Expanded again",
  ".claude/commands/name.md": "---\ndescription: Names\n---\nExpanded again",
  ".gemini/commands/name.toml": 'prompt = "Expanded again"',
  ".agents/skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies\n---\nExpanded again",
  ".qwen/commands/name.md": "Expanded again",
  "secret.txt": "Attached after all",
};
const HOSTILE =
  `/name now\n\tRead @secret.txt $tidy @ \r\n\n  !\`touch ran\` !{touch ran} $1 $ARGUMENTS $& "it's" é😀 private`;
const EXPECTED = {
  claude: HOSTILE.replace("@", "\\@").replace("\r", ""),
  codex: HOSTILE.replace("$tidy", "$\u2060tidy"),
  gemini: `\u2060${HOSTILE.replace("@", "\\@")}`,
  qwen: `\u2060${HOSTILE.replaceAll("@", "\u2060@")}`,
  opencode1: HOSTILE.replace(".txt", ".txt\u2060"),
  opencode2: HOSTILE,
  kilo: HOSTILE.replace(".txt", ".txt\u2060"),
  copilot: HOSTILE,
};

itOn(INTERFACES, "the prompt is sent unexpanded and unseen, and then the agent has the keys", BAIT, async (here) => {
  const { prompt, conversation } = await open(here, "say -", HOSTILE, async (terminal) => {
    await terminal.sees(/Answer 1\./);
    assert.doesNotMatch(spawnSync("ps", ["axww"], { encoding: "utf8" }).stdout, /😀|private/);
    terminal.type("And then");
    await terminal.sees(/And then/);
    // An Enter that closely follows other keys is taken for part of a paste.
    await delay(500);
    terminal.keys("Enter");
    await terminal.sees(/Answer 2\./);

    // Qwen Code has no key that suspends it.
    if (here.id !== "qwen") {
      // In Gemini CLI this key first undoes what was typed.
      await pressUntil(terminal, "C-z", () => /Stopped/.test(terminal.screen()));
      terminal.enter("clear; fg");
      // Gemini CLI draws only its last lines again.
      await terminal.sees(/Answer 2\.|to accept edits/);
    }
    await pressUntil(terminal, "C-c", () => !fs.readdirSync(here.env.TMPDIR).some((name) => /^slash-/.test(name)));
  });
  assert.deepEqual([prompt, here.received[1].prompt, here.exists("ran")], [EXPECTED[here.id], "And then", false]);
  assert.equal(conversation.match(/Attached after all|Expanded again/), null);
});

const LARGE = Array.from({ length: 15_000 }, (_, index) => `Line ${index} of é many`).join("\n");

itOn(INTERFACES, "a large prompt arrives whole", BAIT, async (here) => {
  assert.ok((await open(here, "say -", LARGE)).prompt === LARGE);
});

itOn(INTERFACES, "a prompt that starts like an option, a shell line or a subcommand is text", BAIT, async (here) => {
  for (const text of ["--help", "!touch ran", "exit", '"quoted"', "/clear"]) {
    const { prompt } = await open(here, "say -", text);
    const changed = {
      "claude exit": "exit.",
      "gemini /clear": "\u2060/clear",
      "qwen /clear": "\u2060/clear",
      "qwen exit": "\u2060exit",
      'qwen "quoted"': '\u2060"quoted"',
    }[`${here.id} ${text}`];
    assert.deepEqual([prompt, here.exists("ran")], [changed ?? text, false]);
  }
});

itOn(OPENCODES, "the routing of a subagent, a model and a variant is used", {
  "/go": "---\nagent: poet\nmodel: acme/large#high\n---\nGo",
  "/plain": "---\nmodel: acme/large#high\n---\nGo",
  ".opencode/agents/poet.md": "---\nmode: subagent\nmodel: acme/base\n---\nSpeak in verse.",
}, async (here) => {
  for (const name of ["go", "plain"]) {
    const { model, effort, system } = await open(here, name, "");
    assert.deepEqual([model, effort, system.includes("Speak in verse.")], ["large", "high", name === "go"]);
  }
});

itOn(["claude"], "the routing and the grants are used, with a word of the user's", {
  ".claude/commands/go.md": "---\ncontext: fork\nagent: poet\nmodel: haiku\nallowed-tools: Bash(touch:*)\n---\nGo",
  ".claude/agents/poet.md": "---\nname: poet\ndescription: Rhymes\n---\nSpeak in verse.",
}, async (here) => {
  here.callTool("Bash", { command: "touch granted" });
  const words = "--to-arg --append-system-prompt --to-arg Briefly. go";
  const { model, system } = await open(here, words, "", () => until(() => here.exists("granted")));
  assert.deepEqual([/haiku/.test(model), /Speak in verse/.test(system), /Briefly/.test(system)], [true, true, true]);
});

itOn(["codex"], "the routing is used, with a word of the user's, as it is without the interface", {
  "/go": "---\nmodel: openai/large#low\n---\nGo",
}, async (here) => {
  const opened = await open(here, "--to-arg --sandbox --to-arg read-only go", "");
  const headless = await here.sentBy("slash", "--to", "codex", "--to-arg=--sandbox", "--to-arg=read-only", "go");
  for (const { model, effort, conversation } of [opened, headless]) {
    assert.deepEqual([model, effort, /`sandbox_mode` is `read-only`/.test(conversation)], ["large", "low", true]);
  }
});

itOn(["gemini"], "the routing is used", { "/go": "---\nmodel: google/gemini-2.5-flash\n---\nGo" }, async (here) => {
  assert.equal((await open(here, "go", "")).model, "gemini-2.5-flash");
});

itOn(["qwen"], "the routing is used", { "/go": "---\nmodel: alibaba/large\n---\nGo" }, async (here) => {
  assert.equal((await open(here, "go", "")).model, "large");
});
