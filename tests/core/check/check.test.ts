import assert from "node:assert/strict";
import { it } from "node:test";
import { checkAll } from "../../../core/check/check_path.ts";
import { RULES } from "../../../core/check/rules/mod.ts";
import { asJson, inOrder } from "../../../core/cli/print/check/findings.ts";
import { CLAUDE_RULES } from "../../../core/hosts/claude/rules/mod.ts";
import { FORGE_RULES } from "../../../core/hosts/forge/rules/mod.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { GO, inMemory, WORKSPACE } from "../../support/in_memory.ts";

const header = (keys) => `---\n${keys}\n---\nGo`;
const forge = (agent) => ({
  "forge.yaml": `commands:\n  - { name: go, description: Go }\nagents:\n  - id: a\n    ${agent}`,
});

/** Files, and each finding as `LINE:COLUMN rule`. */
const TABLE = [
  [{ "opencode.json": '{\n  "command": { "a": ' }, "2:21 unreadable"],
  [GO.gemini("x !{never"), "1:13 unreadable"],
  [GO.forge(header("name: go\ndescription: x") + " {{nothing}}"), "5:4 unreadable"],
  [{ "opencode.json": '{ "command": {\n  "a": {} } }' }, "2:3 missing-field"],
  [GO.skills(header("name: go")), "1:1 missing-field"],
  [GO.opencode(header("description: x\nsubtask: often")), "3:1 wrong-type"],
  [GO.opencode(header("argument-hint: [a] [b]")), "2:20 host-rejects"],
  [{ ".gemini/commands/go.toml": '\ufeffprompt = "x"' }, "1:1 host-rejects"],
  [GO.opencode(header("descripton: x")), "2:1 misspelt-key"],
  [GO.opencode(header("agent: nobody\nmodel: sonnet")), "2:1 unknown-agent", "3:1 malformed-model"],
  [GO.opencode("It costs $5.00\n!`awk '{print $2}'`"), "1:10 host-fills-text", "2:15 host-fills-text"],
  [GO.opencode("Say `ready!` or `no`"), "1:11 host-runs-text"],
  [GO.claude("Close $1"), "1:7 counts-from-one"],
  [GO.claude("Use ${ARGUMENTS}"), "1:5 braced-arguments"],
  [GO.opencode("!`grep -r $1`"), "1:11 pasted-argument"],
  [GO.gemini("!{echo '{{args}}'}"), "1:19 quoted-argument"],
  [GO.gemini("!{eval {{args}}}"), "1:18 evaluated-argument"],
  [GO.opencode('!`sh -c "${1}"`'), "1:10 evaluated-argument"],
  [GO.opencode("!`git show <commit>`"), "1:12 example-block"],
  [GO.opencode("See\n  @docs/gone.md"), "2:3 missing-reference"],
  [GO.opencode("$1 and $3"), "1:8 position-gap"],
  [{ ...GO.opencode("Go"), ...GO.cursor("Go") }, "1:1 shadowed"],
  [{ ".claude/skills/go/skill.md": header("name: go\ndescription: Go") }, "1:1 unseen-skill"],
  [{ ".claude-plugin/plugin.json": '{ "skills": "./gone", "name": "kit" }' }, "1:3 manifest-path"],
  [{ ".commands/init.md": "Go" }, "1:1 shadowed"],
  [forge("subscribe: [og]"), "2:5 no-subscriber", "5:17 unused-subscription"],
  [
    forge('subscribe: [go]\n    user_prompt: "{{> a.hbs}}"\n    system_prompt: "{{> b.hbs}}"'),
    "6:19 missing-partial",
    "7:21 missing-system-partial",
  ],
  // What is fine must pass in silence.
  [GO.opencode(
    header("description: Fix: it\ntags: [a]\nagent: plan\nmodel: a/b") + " $1 $2 @someone (example: @a.md)",
  )],
  [GO.claude(header("argument-hint: [a] | b\nmodel: haiku") + " for $1.50, \\$5 or $100: $ARGUMENTS")],
  [GO.claude("!`gh api repos/{owner}/{repo} | grep '<b>' < in.txt > made.txt; sh -c 'echo ${1}' sh x` @made.txt")],
  [forge('subscribe: [go, user_task_init]\n    system_prompt: "{{> system-prompt-a.hbs}} {{files}}"')],
  [GO.forge(header("name: go\ndescription: Go"))],
];

for (const [files, ...expected] of TABLE) {
  it(`${expected.join(", ") || "nothing"} in ${JSON.stringify(Object.values(files)[0])}`, async () => {
    const { findings } = await inMemory(files).answer(checkAll(HOSTS, WORKSPACE));
    assert.deepEqual(
      inOrder(findings).map(asJson).map(({ line, column, rule }) => `${line}:${column} ${rule}`),
      expected,
    );
  });
}

for (
  const [folder, rules] of [["core/check/rules", RULES], ["core/hosts/claude/rules", CLAUDE_RULES], [
    "core/hosts/forge/rules",
    FORGE_RULES,
  ]]
) {
  it(`each file in ${folder} is named after a rule in that folder's list`, () => {
    const files = Array.from(Deno.readDirSync(new URL(`../../../${folder}`, import.meta.url)), ({ name }) => name);
    const listed = rules.map(({ id }) => `${id.replaceAll("-", "_")}.ts`);
    assert.deepEqual(files.sort(), [...listed, "mod.ts"].sort());
  });
}
