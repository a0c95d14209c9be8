// `--to` and `chat` must leave an agent all that it has when a prompt is piped to it.
import assert from "node:assert/strict";
import { link } from "../support/project.ts";
import { adapterProgram, ADAPTERS } from "./acp_adapters.ts";
import { newerNode, TARGETS } from "./install.ts";
import { itOn } from "./with_agent.ts";

const PIPED_TO = {
  opencode1: "opencode run",
  opencode2: "opencode run --standalone",
  claude: "claude -p",
  gemini: "gemini",
  qwen: "qwen",
  codex: "codex exec -",
  letta: "letta -p",
  kilo: "kilo run",
  copilot: "copilot",
  pi: "pi -p",
  llm: "llm",
};

const skill = (name) => `---\nname: ${name}\ndescription: The ${name} marker\n---\nGo\n`;
const FILES = {
  "/hi": "Hi",
  "../bin/sh": link("/bin/sh"),
  ".claude/skills/first/SKILL.md": skill("first"),
  ".agents/skills/second/SKILL.md": skill("second"),
  ...Object.fromEntries(["CLAUDE", "AGENTS", "GEMINI"].map((name) => [`${name}.md`, "The standing marker"])),
};

/** The lines that the model is sent, less the numbers and ids that change with each run. */
function linesOf({ system, conversation }) {
  return `${system}\n${conversation}`.replace(/[\w-]*\d[\w-]*/g, "N").split("\n");
}

const lacking = (wanted, present) => wanted.filter((each) => !present.includes(each));
const markersIn = ({ body }) => body.match(/The \w+ marker/g) ?? [];

itOn(TARGETS, "--to leaves the agent the tools, skills and instructions that a pipe does", FILES, async (here) => {
  // Some agents set themselves up in their first run.
  await here.sentBy("sh", "-c", `slash hi | ${PIPED_TO[here.id]}`);
  const piped = await here.sentBy("sh", "-c", `slash hi | ${PIPED_TO[here.id]}`);
  const handed = await here.sentBy("slash", "--to", here.name, "hi");
  assert.equal(markersIn(piped).length > 0, here.id !== "llm");
  assert.deepEqual(lacking(markersIn(piped), markersIn(handed)), []);
  assert.deepEqual(lacking(piped.tools, handed.tools), []);
  // Over ACP, Gemini CLI and Qwen Code word their system prompts for a user who can be asked.
  if (!["gemini", "qwen"].includes(here.id)) assert.deepEqual(lacking(linesOf(piped), linesOf(handed)), []);
});

const WITH_ADAPTER = {
  ...FILES,
  "../bin/claude-agent-acp": link(adapterProgram(ADAPTERS.claude)),
  "../bin/node": link(newerNode()),
};

itOn(["claude"], "a chat leaves the agent its skills, and attaches only a file that the user typed", {
  ...WITH_ADAPTER,
  "/show": "Look at \\@a.txt",
  "a.txt": "Attached",
}, async (here) => {
  const called = await here.sentBy("sh", "-c", "echo /show | slash chat --to claude");
  assert.deepEqual([called.body.includes("The first marker"), called.body.includes("Attached")], [true, false]);
  const typed = await here.sentBy("sh", "-c", "echo Look at @a.txt | slash chat --to claude");
  assert.ok(typed.body.includes("Attached"));
});

const BEFORE = ["", " ", "\t", "\u3000", "。", "、", "？", "！", "：", "(", "`", "x"];
const AFTER = ["", ".", ")", "#L1", "#top", "/", "を", "。", ":1", "'s", ",x"];

itOn(["claude"], "slash escapes just the mentions that a pipe would have attached", FILES, async (here) => {
  const forms = [
    ...BEFORE.map((text) => `a${text}@F`),
    ...AFTER.map((text) => `@F${text}`),
    '@"F"',
    "@no/../F",
    "@~/F",
  ];
  const mentions = forms.map((form, index) => form.replace("F", `f${index}.txt`));
  for (const index of forms.keys()) here.write({ [`f${index}.txt`]: `<${index}>`, [`~/f${index}.txt`]: `<${index}>` });
  here.write({ "../input": mentions.join(" \n") });
  const piped = await here.sentBy("sh", "-c", "slash hi < ../input | claude -p");
  const handed = await here.sentBy("sh", "-c", "slash --to claude hi < ../input");
  const attachedIn = ({ conversation }) => mentions.filter((_, index) => conversation.includes(`<${index}>`));
  assert.deepEqual(attachedIn(handed), []);
  assert.deepEqual(
    mentions.filter((mention) => handed.prompt.includes(mention.replace("@", "\u2060@"))),
    attachedIn(piped),
  );
});
