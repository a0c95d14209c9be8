import assert from "node:assert/strict";
import { it } from "node:test";
import { hostNamed } from "../../../core/cli/parse/settings.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { planConversion } from "../../../core/convert/plan_conversion.ts";
import { GO, inMemory, WORKSPACE } from "../../support/in_memory.ts";

function plan(files, into, options = {}) {
  const conversion = { hosts: HOSTS, from: HOSTS, into: hostNamed(into), names: [], user: false, lossy: true };
  return inMemory(files, options).answer(planConversion(conversion, WORKSPACE));
}

const lossyCopy = async (files, into) => (await plan(files, into)).copies[0];
const withKeys = (keys) => `---\ndescription: Goes\n${keys}\n---\nGo`;
const skillIn = (folder, keys = "") => ({ [`${folder}/skills/go/SKILL.md`]: withKeys(`name: go\n${keys}`) });

for (
  const [files, into, isKept] of [
    [GO.claude(withKeys("model: sonnet")), "opencode", false],
    [GO.claude(withKeys("model: sonnet")), "copilot", false],
    [GO.opencode(withKeys("model: openai/gpt-5")), "claude", false],
    [GO.opencode(withKeys("model: openai/gpt-5")), "copilot", false],
    [GO.copilot(withKeys("model: GPT-5")), "claude", false],
    [skillIn(".claude", "model: sonnet"), "codex", false],
    [skillIn(".codex", "model: gpt-5"), "claude", false],
    [skillIn(".codex", "model: haiku"), "claude", true],
    [GO.copilot(withKeys("model: claude-opus-4-1")), "claude", true],
    [GO.copilot(withKeys("model: openai/gpt-5")), "opencode", true],
  ]
) {
  const [[path, text]] = Object.entries(files);
  it(`${/model: .*/.exec(text)} of ${path} ${isKept ? "is kept in" : "is a loss for"} ${into}`, async () => {
    const copy = await lossyCopy(files, into);
    assert.equal(/^model:/m.test(copy.text), isKept);
    assert.match(copy.losses.join(), isKept ? /^$/ : /cannot be given this model/);
  });
}

it("hooks that the original's host passes over do not come alive in a copy", async () => {
  const copy = await lossyCopy(skillIn(".codex", "hooks:\n  Stop: []"), "claude");
  assert.doesNotMatch(copy.text, /hooks|Stop/);
  assert.match(copy.losses.join(), /would run its hooks/);
});

const KEY = "disable-model-invocation: true";
const POLICY = "policy:\n  allow_implicit_invocation: false\n";
const USER_ONLY = {
  "a skill": skillIn(".gemini", KEY),
  "a command": GO.claude(withKeys(KEY)),
  "a skill of Codex": {
    ...skillIn(".codex", "disable-model-invocation: false"),
    ".codex/skills/go/agents/openai.yaml": POLICY,
  },
};

for (
  const [original, into, way] of [
    ["a skill", "codex", "policy"],
    ["a skill", "claude", "key"],
    ["a skill", "opencode", "loss"],
    ["a command", "codex", "policy"],
    ["a command", "skills", "loss"],
    ["a command", "gemini", "as a command"],
    ["a skill of Codex", "claude", "key"],
    ["a skill of Codex", "copilot", "key"],
    ["a skill of Codex", "gemini", "loss"],
  ]
) {
  it(`${original} that only a user may call, into ${into}: ${way}`, async () => {
    const { text, items, losses, notes } = await lossyCopy(USER_ONLY[original], into);
    assert.match([...losses, ...notes].join(), way === "loss" ? /only a user may call it/ : /^$/);
    if (way === "key") assert.deepEqual(text.match(/disable-model.*/g), [KEY]);
    if (way === "policy") assert.deepEqual(items, [{ kind: "text", name: "agents/openai.yaml", text: POLICY }]);
  });
}

it("a skill's other settings for Codex stay beside the policy, and broken ones are refused", async () => {
  const withSettings = (text) => ({ ...skillIn(".claude", KEY), ".claude/skills/go/agents/openai.yaml": text });
  const { items } = await lossyCopy(withSettings("interface:\n  display_name: Go\n"), "codex");
  assert.equal(items.at(-1).text, `interface:\n  display_name: Go\n${POLICY}`);
  assert.match((await plan(withSettings("a: [\n"), "codex")).leftOut.join(), /no valid YAML/);
});

it("a subfolder that cannot be listed fails the copy, even a lossy one", async () => {
  const files = { ...skillIn(".claude"), ".claude/skills/go/refs/a.md": "A" };
  const { copies, leftOut, hasUnreadable } = await plan(files, "codex", { unlistable: [".claude/skills/go/refs"] });
  assert.deepEqual([copies, hasUnreadable], [[], true]);
  assert.match(leftOut.join(), /refs cannot be listed/);
});
