import assert from "node:assert/strict";
import { inTerminal } from "../support/terminal.ts";
import { itOn, OPENCODES } from "./with_agent.ts";

const SPEAK_ACP = [...OPENCODES, "gemini"];

/** Runs `use` in a chat on a terminal. `say` enters a line, waits for its answer, and gives what the model received. */
const inChat = (use, options = "") => (here) =>
  inTerminal(here, async (terminal) => {
    const say = async (line) => {
      const turn = here.received.length;
      terminal.enter(line);
      await terminal.sees(new RegExp(`Answer ${turn + 1}\\.\n>$`));
      return here.received[turn];
    };
    terminal.enter(`slash chat --to ${here.name} ${options}`);
    await terminal.sees(/^>$/m);
    await use(say, terminal, here);
    assert.doesNotMatch(terminal.screen(), /warning/);
    terminal.keys("C-d");
    await terminal.sees(/\$$/);
  });

const poet = (mode) => ({ ".opencode/agents/poet.md": `---\nmode: ${mode}\n---\nSpeak in verse.` });
const routing = ({ model, effort, system }) => [model, effort, system.includes("Speak in verse.")];

itOn(
  OPENCODES,
  "agent, model and variant apply to one command only",
  {
    "/go": "---\nagent: poet\nmodel: acme/large#high\n---\nGo $1",
    ...poet("primary"),
  },
  inChat(async (say) => {
    assert.deepEqual(routing(await say("/go now")), ["large", "high", true]);
    const next = await say("next");
    assert.deepEqual(routing(next), ["base", undefined, false]);
    assert.match(next.conversation, /Go now\nAnswer 1\./);
  }),
);

itOn(
  OPENCODES,
  "the model and variant that the chat was started with come back",
  {
    "/go": "---\nmodel: acme/base\n---\nGo",
  },
  inChat(async (say) => {
    assert.deepEqual(routing(await say("/go")), ["base", undefined, false]);
    assert.deepEqual(routing(await say("next")), ["large", "high", false]);
  }, "--model acme/large#high"),
);

itOn(
  ["gemini"],
  "a model applies to one command only",
  {
    "/go": "---\nmodel: google/gemini-2.5-flash\n---\nGo",
  },
  inChat(async (say) => {
    assert.deepEqual([(await say("/go")).model, (await say("next")).model], ["gemini-2.5-flash", "gemini-2.5-pro"]);
  }),
);

itOn(
  ["qwen"],
  "a prompt is not expanded again, and its model applies to one command only and is not saved",
  {
    "/go": "---\nmodel: alibaba/large\n---\n/name \\@secret.txt",
    ".qwen/commands/name.md": "Again",
    "secret.txt": "Attached after all",
  },
  inChat(async (say, _terminal, here) => {
    const { prompt, model, body } = await say("/go");
    assert.deepEqual([prompt, model, body.includes("Attached after all")], ["\u2060/name @secret.txt", "large", false]);
    assert.equal((await say("next")).model, "base");
    assert.equal(JSON.parse(here.read("~/.qwen/settings.json")).model.name, "base");
  }),
);

itOn(
  SPEAK_ACP,
  "a subtask has its own conversation, and only its result comes back",
  {
    "/dig": "---\nsubtask: true\n---\nLong instructions",
  },
  inChat(async (say) => {
    await say("Opening words");
    const [task, next] = [await say("/dig"), await say("next")];
    assert.deepEqual([task.prompt, task.conversation.includes("Opening words")], ["Long instructions", false]);
    assert.match(next.conversation, /Opening words[^]*Answer 2\.[^]*next/);
    assert.doesNotMatch(next.conversation, /Long instructions/);
  }),
);

itOn(
  OPENCODES,
  "a subagent takes its subtask",
  {
    "/dig": "---\nagent: poet\nmodel: acme/large\n---\nDig",
    ...poet("subagent"),
  },
  inChat(async (say) => {
    assert.deepEqual(routing(await say("/dig")), ["large", undefined, true]);
    assert.deepEqual(routing(await say("next")), ["base", undefined, false]);
  }),
);

itOn(
  SPEAK_ACP,
  "a prompt that starts with a slash is not taken for a command",
  {
    "/say": "$ARGUMENTS",
  },
  inChat(async (say) => {
    for (const text of ["/init now", "/memory show", "/etc/hosts is odd"]) {
      assert.equal((await say(`/say ${text}`)).prompt, `\u2060${text}`);
    }
  }),
);

itOn(
  SPEAK_ACP,
  "/undo is not offered over ACP, which the chat says before it goes on",
  {},
  inChat(async (say, terminal) => {
    await say("first");
    terminal.enter("/undo");
    await terminal.sees(/does not offer \/undo\n>$/);
    assert.match((await say("second")).conversation, /first\nAnswer 1\.\nsecond/);
  }),
);
