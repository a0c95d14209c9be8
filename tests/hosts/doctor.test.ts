import assert from "node:assert/strict";
import { under } from "../support/installed.ts";
import { firstRequest, plain, skillsIn } from "./sent_skills.ts";
import { itOn } from "./with_agent.ts";

const skill = (name, description, more = "") => [
  `${name}/SKILL.md`,
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nGo.\n`,
];

/** Every name has `my-` in it, which sets it apart from the built-in ones. There is more than any budget holds. */
const SKILLS = Object.fromEntries([
  skill("my-plain", `Has <b> & "quotes"`),
  skill("my-lines", "|\n  One line\n  and another"),
  skill("my-when", "Has a time", "when_to_use: >\n  On Mondays\n"),
  skill("my-paths", "Has paths", "paths: ['*.rs']\n"),
  skill("my-user", "For the user", "disable-model-invocation: true\n"),
  skill("my-model", "For the model", "user-invocable: false\n"),
  skill("my-policy", "Has a policy"),
  ["my-policy/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n"],
  skill("my-denied", "Is denied"),
  skill("my-long", "x".repeat(1024)),
  skill("my-longer", "x".repeat(1025)),
  skill("my-emoji", "😀".repeat(600)),
  skill("my-longest", "x".repeat(2000)),
  ["my-none/SKILL.md", "---\nname: my-none\n---\nThe first line.\n"],
  ...Array.from({ length: 40 }, (_, index) => skill(`my-z${index + 10}`, "word ".repeat(index % 4 ? 180 : 9))),
]);

async function assertAgrees(here) {
  const pairs = (skills) => Object.fromEntries(skills.map(({ name, description }) => [name, plain(description)]));
  const [{ listed }] = here.slash("--doctor", "--json", "--from", here.name).json().agents;
  const sent = skillsIn(await firstRequest(here), here.id).filter(({ name }) => name.includes("my-"));
  assert.ok(sent.length > 40);
  assert.deepEqual(pairs(listed), pairs(sent));
}

const SENTENCE = "the doctor's names and descriptions are those that the model is sent";

itOn(["claude"], SENTENCE, {
  ...under("~/.claude/skills", SKILLS),
  ".claude/commands/my-command.md": "The first line\n\nand more",
  "~/.claude/settings.json": { skillOverrides: { "my-denied": "user-invocable-only", "my-z10": "name-only" } },
  "~/.claude.json": { skillUsage: { "my-z49": { usageCount: 3, lastUsedAt: Date.now() } } },
}, assertAgrees);

itOn(["codex", "copilot", "gemini", "opencode1", "kilo", "pi", "qwen", "cline"], SENTENCE, {
  ...under("~/.agents/skills", SKILLS),
  "opencode.json": { permission: { skill: { "my-den*": "deny" } } },
  ".qwen/commands/my-command.md": "---\ndescription: A command\n---\nGo",
}, assertAgrees);

itOn(
  ["copilot"],
  "the doctor leaves out the same skills once even their names do not fit",
  under(
    "~/.agents/skills",
    Object.fromEntries(
      Array.from({ length: 150 }, (_, index) => skill(`my-${index + 100}-${"n".repeat(50)}`, "word ".repeat(100))),
    ),
  ),
  assertAgrees,
);

itOn(["codex"], "the doctor's step brings the descriptions back", {
  ...under("~/.agents/skills", Object.fromEntries(Object.entries(SKILLS).slice(0, 2))),
}, async (here) => {
  const settings = `${here.read("~/.codex/config.toml")}\n[features]\nomit_skill_descriptions = false\n`;
  here.write({ "~/.codex/config.toml": settings });
  const sent = skillsIn(await firstRequest(here), here.id).find(({ name }) => name === "my-lines");
  const [{ listed }] = here.slash("--doctor", "--json", "--from", "codex").json().agents;
  const expected = "One line and another";
  assert.deepEqual([sent.description, listed.find(({ name }) => name === "my-lines").description], [
    expected,
    expected,
  ]);
});
