import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { spanOnDisk } from "../../../core/base/source.ts";
import { checkAll } from "../../../core/check/check_path.ts";
import { asJson, inOrder } from "../../../core/cli/print/check/findings.ts";
import { parseYaml } from "../../../core/formats/yaml.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { GO, inMemory, WORKSPACE } from "../../support/in_memory.ts";
import { SEEDED } from "../../support/samples.ts";

const header = (keys, body = "Go") => `---\n${keys}\n---\n${body}`;
const skill = (description, body) => GO.skills(header(`name: go\ndescription: ${description}`, body));
/** Codex forgives some faults, and no host with stricter YAML reads its folder. */
const codexSkill = (description) => ({ ".codex/skills/go/SKILL.md": header(`name: go\ndescription: ${description}`) });
const named = (name, folder = name) => ({
  [`.agents/skills/${folder}/SKILL.md`]: header(`name: ${name}\ndescription: x`),
});
const tags = (text) => Array.from(text, (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");
const findingsIn = async (files) => inOrder((await inMemory(files).answer(checkAll(HOSTS, WORKSPACE))).findings);

/** Files, and each finding as `LINE rule`. */
const TABLE = [
  [named("a".repeat(64))],
  [named("a".repeat(65)), "2 host-rejects"],
  [{ ".claude/skills/go/SKILL.md": header(`name: ${"a".repeat(65)}`) }, "2 skill-name", "2 skill-name"],
  [named("a--b"), "2 skill-name"],
  [named("two", "one"), "2 skill-name"],
  [named("résumé-2")],
  [skill("😀".repeat(1024))],
  [skill("a".repeat(1025)), "3 long-description"],
  [skill("Use when: asked"), "3 host-rejects"],
  [codexSkill("Use when: asked"), "3 invalid-yaml"],
  [codexSkill('"open\nlicense: a: b\nname: go'), "3 host-rejects", "4 invalid-yaml", "5 host-rejects"],
  [codexSkill("&a x\nlicense: *a\ntitle: a: b"), "5 invalid-yaml"],
  [GO.claude(header('description: "open')), "2 invalid-yaml"],
  [GO.claude(header("description: one\n  Keywords: two")), "3 invalid-yaml"],
  [GO.claude(header("description: Fix: it\nargument-hint: [a] [b]"))],
  [skill("Posts to #releases"), "3 cut-description"],
  [skill("Counts the # of lines"), "3 cut-description"],
  [skill("Writes C# # a comment")],
  [skill("Posts #TODO say more")],
  [skill("#shown in the menu\n  Posts the news")],
  [skill('"Posts to #releases"')],
  [GO.codex(header("description: Posts to #releases"))],
  [GO.claude(header("context: [fork]\nmodel:\n  id: a")), "2 ignored-value", "3 ignored-value"],
  [GO.claude("---\ndescription: x\n\nGo"), "1 misplaced-header"],
  [GO.claude("description: x\n---\nGo"), "1 misplaced-header"],
  [GO.opencode(`<!-- a\nb -->\n${header("description: x")}`), "3 misplaced-header"],
  [GO.claude("```markdown\n" + header("description: x") + "\n```"), "2 misplaced-header"],
  [GO.skills("\n" + header("name: go\ndescription: x")), "1 misplaced-header"],
  [GO.claude("# Example\n```\n" + header("description: x") + "\n```")],
  [GO.claude("name: the one to greet\nGreet them.\n---\nGo")],
  [GO.claude("---\nNote: be brief\n---\nGo")],
  [skill("x", ""), "1 empty-body"],
  [GO.opencode(header("agent: plan", "")), "1 empty-body"],
  [GO.copilot(header("agent: plan", ""))],
  [GO.forge(header("name: go\ndescription: x", ""))],
  [skill("x", "[`a`](references/a.md#top)\n\n[b]: b.py"), "5 dead-link", "7 dead-link"],
  [skill("x", "> ```\n> [a](a.md)\n\n[b](b.md)"), "8 dead-link"],
  [{ ...skill("x", "[a](a%20b.md) [b](docs/b.md)"), ".agents/skills/go/a b.md": "", "docs/b.md": "" }],
  [skill("x", "`[a](a.md)`\n```\n[a](a.md)\n```\n<!-- [a](a.md) -->\n\n    [a](a.md)")],
  [skill("x", "[a](https://a.b/c.md) [b](#b) [c](wiki/c) [d](path/to/d.md) [e]({e}.md) [f](../f/SKILL.md)")],
  [
    GO.claude(`a${tags("lie")}\nb\u202ec\nig\u200bnore\n \u200b\u200c\u200b\n\u2067a`),
    ...[1, 2, 3, 4, 5].map((line) => `${line} hidden-text`),
  ],
  [GO.claude(`🏴${tags("tell a lie")}\u{e007f}\n😀\u{e0101}`), "1 hidden-text", "2 hidden-text"],
  [GO.claude(`🏴${tags("gbsct")}\u{e007f} ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 葛\u{e0100}\n\u2067שלום\u2069 می\u200cروم`)],
  [{ "opencode.json": { command: { a: { template: "\u202e" }, b: { template: "b" } } } }, "1 hidden-text"],
  [{ ...named("two", "two"), ".claude/skills/one": { link: "../../.agents/skills/two" } }],
];

for (const [files, ...expected] of TABLE) {
  it(`${expected.join(", ") || "nothing"} in ${JSON.stringify(Object.values(files)[0]).slice(0, 120)}`, async () => {
    assert.deepEqual((await findingsIn(files)).map(asJson).map(({ line, rule }) => `${line} ${rule}`), expected);
  });
}

/** A skill with this description and Windows line ends, after its edits. Null if there are none. */
async function fixedSkill(description) {
  let text = header(`name: go\ndescription: ${description}`).replaceAll("\n", "\r\n");
  const edits = (await findingsIn(GO.skills(text))).flatMap(({ edits = [] }) => edits);
  for (const { at, replacement } of edits.reverse()) {
    const { start, end } = spanOnDisk(at);
    text = text.slice(0, start) + replacement + text.slice(end);
  }
  return edits.length ? text : null;
}

const descriptionIn = (text) => parseYaml(text.slice(5, text.lastIndexOf("---")), { text }).description;

for (
  const [written, meant] of [
    ['Use when: it\'s "due" in C:\\a', 'Use when: it\'s "due" in C:\\a'],
    ["Posts to #releases", "Posts to #releases"],
    ['"open', "open"],
    ['"Use "this" one"', 'Use "this" one'],
    ['"a" and "b"', '"a" and "b"'],
    ["Use when: one\n  or two", "Use when: one or two"],
    ["Use when: due # perhaps a comment", null],
    ["one\n  model: two", null],
    ["x\ntags: [a, b", null],
  ]
) {
  it(`the edits make ${JSON.stringify(written)} read as ${JSON.stringify(meant)}`, async () => {
    const fixed = await fixedSkill(written);
    assert.equal(fixed && descriptionIn(fixed), meant);
    assert.doesNotMatch(fixed ?? "", /(?<!\r)\n/);
  });
}

it("edits leave valid YAML, and nothing more to edit", () => {
  const pieces = fc.array(fc.constantFrom(..."a \"'\\#[]{*&`@", ": ", " #b", "\n  c"), { minLength: 1 });
  const property = fc.asyncProperty(pieces, async (parts) => {
    const fixed = await fixedSkill(parts.join(""));
    if (!fixed) return;
    assert.equal(typeof descriptionIn(fixed), "string");
    assert.deepEqual((await findingsIn(GO.skills(fixed))).filter(({ edits }) => edits), []);
  });
  return fc.assert(property, SEEDED);
});
