import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { until } from "../support/project.ts";
import { LAST_PLUGIN, menuOf } from "./menus.ts";
import { inInterface, typeInto } from "./type_into.ts";
import { itOn, OPENCODES } from "./with_agent.ts";

/** Each row is a line, and what it must give both in slash, from the original, and in the host, from the copy. */
const meansTheSame = (rows) => async (here) => {
  here.slash("convert", "--into", here.name).prints(/^write/);
  for (const [line, prompt] of rows) {
    here.slash(line).prints(prompt);
    // Gemini CLI adds a status even to a block that succeeds.
    assert.equal((await typeInto(here, line)).prompt.replace(/\[Shell command .* signal 0\]/, "").trim(), prompt);
  }
};

itOn(
  ["claude"],
  "a copy of an OpenCode command means the same",
  {
    "/move": "---\ndescription: 'Move: a file'\nargument-hint: '[from] [to]'\n---\nFrom $1 to $2",
    "/keep": "Keep \\$1 and \\$ARGUMENTS, at $5 a month, for $1",
    "/greet": "Says !`printf 'hi %s' $1`.",
  },
  meansTheSame([
    ['/move "a b" c', "From a b to c"],
    ["/keep Ada", "Keep $1 and $ARGUMENTS, at $5 a month, for Ada"],
    ["/greet Ada", "Says hi Ada."],
  ]),
);

itOn(OPENCODES, "a copy of a Claude Code or Gemini CLI command means the same", {
  ".claude/commands/move.md": "---\ndescription: Move: a file\nargument-hint: [from] [to]\n---\nFrom $0 to $1",
  ".claude/commands/named.md": "---\narguments: [from, to]\n---\n$to from $from",
  ".gemini/commands/greet.toml": `prompt = "Says !{printf '<%s>' {{args}}}."`,
}, meansTheSame([['/move "a b" c', "From a b to c"], ["/named a b", "b from a"], ["/greet a b", "Says <a b>."]]));

itOn(["gemini"], "a copy of an OpenCode command means the same", {
  "/keep": 'Keep \\$1, "quotes" and C:\\dir\nfor $ARGUMENTS',
  "/greet": "Says !`printf '<%s>' \"$ARGUMENTS\"`",
}, meansTheSame([["/keep a b", 'Keep $1, "quotes" and C:\\dir\nfor a b'], ["/greet a b", "Says <a b>"]]));

const KIT = {
  "vendor/kit/.claude-plugin/plugin.json": { name: "kit" },
  "vendor/kit/skills/Fill_Forms/SKILL.md":
    "---\ndescription: Fills: forms\nlicense: MIT\n---\nRead refs/forms.md first.",
  "vendor/kit/skills/Fill_Forms/refs/forms.md": "Forms.",
};

/** Calls the skill `fill-forms` as the agent's user would. Gemini CLI and OpenCode 2 take it only in their interfaces. */
async function callSkill(here) {
  if (here.id === "codex") return await typeInto(here, "$fill-forms");
  if (!["gemini", "opencode2"].includes(here.id)) {
    return await typeInto(here, "/fill-forms");
  }
  await inInterface(here, async (terminal, pick) => {
    await pick(here.id === "gemini" ? "/fill-forms" : "@fill-form", /Fills: forms/);
    await until(async () => {
      terminal.keys("Enter");
      await delay(1000);
      return here.received.length > 0;
    });
  });
  return here.received;
}

itOn(["claude", ...OPENCODES, "gemini", "codex"], "a plugin's skill is listed and expanded from its copy", {
  ...KIT,
  ...LAST_PLUGIN,
}, async (here) => {
  here.slash("convert", "--into", here.name, "./vendor/kit").prints(/^write .*skills\/fill-forms\/SKILL.md/);
  // The other two show the skill in the menu that it is picked from.
  if (!["gemini", "opencode2"].includes(here.id)) assert.ok((await menuOf(here)).includes("fill-forms"));
  assert.match(JSON.stringify(await callSkill(here)), /Read refs\/forms.md first/);
});

itOn(["codex"], "a command arrives as a skill, with words for what Codex cannot fill", {
  "/move": "---\ndescription: Move\n---\nMove $1 to $2 after !`git status`",
}, async (here) => {
  here.slash("convert", "--into", "codex", "--lossy").prints(/^write/);
  here.slash("new", "--host", "codex", "--no-stdin", "fresh");
  const menu = await menuOf(here);
  assert.ok(menu.includes("move") && menu.includes("fresh"), String(menu));
  const sent = JSON.stringify(await typeInto(here, "$move a b"));
  assert.match(sent, /Move <the first argument> to <the second argument> after \(run `git status` and use its output/);
});

const LAUNCH = "description: Launches the rocket\ndisable-model-invocation: true\n---\nCount down from ten.";

itOn(["codex"], "what only a user may call stays hidden from the model, and can still be called", {
  ".claude/skills/launch/SKILL.md": `---\nname: launch\n${LAUNCH}`,
  ".claude/commands/ignite.md": `---\n${LAUNCH}`,
  ".claude/skills/weather/SKILL.md": "---\nname: weather\ndescription: Forecasts the wind\n---\nLook outside.",
}, async (here) => {
  here.slash("convert", "--into", "codex").prints(/^write/);
  const { body } = await typeInto(here, "Hello");
  assert.match(body, /weather\/SKILL.md/);
  assert.doesNotMatch(body, /(launch|ignite)\/SKILL.md/);
  for (const line of ["$launch", "$ignite"]) assert.match((await typeInto(here, line)).body, /Count down from ten/);
});

itOn(["claude"], "a skill that Codex hides from its model stays hidden", {
  ".codex/skills/launch/SKILL.md": "---\nname: launch\ndescription: Launches the rocket\n---\nCount down.",
  ".codex/skills/launch/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
  ".codex/skills/weather/SKILL.md": "---\nname: weather\ndescription: Forecasts the wind\n---\nLook outside.",
}, async (here) => {
  here.slash("convert", "--into", "claude").prints(/^write/);
  const { body } = await typeInto(here, "Hello");
  assert.match(body, /Forecasts the wind/);
  assert.doesNotMatch(body, /Launches the rocket/);
});

const SPELLINGS = "!`touch RAN` and !{touch RAN} and @key.txt and @{key.txt}";

itOn(["claude", ...OPENCODES, "gemini"], "the text of a lossy copy is neither run nor read", {
  ".cursor/commands/spell.md": `Spellings: ${SPELLINGS}\n\n\`\`\`\n${SPELLINGS}\n\`\`\`\n\n\`\`\`!\ntouch RAN\n\`\`\``,
  "key.txt": "A made-up key",
}, async (here) => {
  here.slash("convert", "--into", here.name, "--lossy").prints(/^write/);
  const { body } = await typeInto(here, "/spell");
  assert.match(body, /Spellings/);
  assert.doesNotMatch(body, /A made-up key/);
  assert.ok(!here.exists("RAN"));
});
