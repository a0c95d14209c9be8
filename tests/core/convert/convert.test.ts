import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { findEntry } from "../../../core/catalog/find_entry.ts";
import { hostNamed } from "../../../core/cli/parse/settings.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { planConversion } from "../../../core/convert/plan_conversion.ts";
import { GO, inMemory, WORKSPACE } from "../../support/in_memory.ts";
import { argumentsFor, describePlan } from "../../support/same_plan.ts";
import { SEEDED } from "../../support/samples.ts";

async function convert(from, into, template) {
  const files = { ...GO[from](template), "a.txt": "A", "word 0": "A", "word 1": "B" };
  const conversion = {
    hosts: HOSTS,
    from: [hostNamed(from)],
    into: hostNamed(into),
    names: [],
    user: false,
    lossy: false,
  };
  const { copies: [copy], leftOut: [reason] } = await inMemory(files).answer(planConversion(conversion, WORKSPACE));
  return { files, copy, reason };
}

/** Two hosts, a template, and either the end of its copy or a pattern for why it is left out. */
const CONVERSIONS = [
  ["opencode", "claude", '$1 to $2: !`cp $1 "$2"` @a.txt#L1-2', '$0 to $1: !`cp $0 "$1"` @a.txt#L1-2'],
  ["opencode", "claude", "Only $2", "Only $ARGUMENTS[1]"],
  ["opencode", "claude", "\\$1 costs $5, !`awk '{print $2}'`", "\\$1 costs \\$5, !`awk '{print $2}'`"],
  ["opencode", "claude", "!`awk '{s+=$2}'`", "!`awk '{s+=\\$2}'`"],
  ["claude", "opencode", "$ARGUMENTS[0] then $1", "$1 then $2"],
  ["cursor", "claude", "Mail @a.txt or @someone, !`x`", "Mail \\@a.txt or @someone, \\!`x`"],
  ["opencode", "gemini", "On $1: @a.txt", 'prompt = "On {{args}}: @{a.txt}"'],
  ["gemini", "opencode", "!{grep {{args}}}", '!`grep "$ARGUMENTS"`'],
  ["cursor", "forge", "{{x}} $ARGUMENTS", "\\{{x}} {{parameters}}"],
  ["codex", "copilot", "Open $TITLE", "Open ${input:TITLE}"],
  [
    "opencode",
    "claude",
    "---\nagent: explore\nmodel: haiku\n---\nGo",
    "model: haiku\ncontext: fork\nagent: explore\n---\n\nGo",
  ],
  ["opencode", "gemini", "$1 to $2", /has no positional arguments/],
  ["opencode", "gemini", "!`ls $ARGUMENTS`", /as separate words/],
  ["opencode", "cursor", "!`ls` @a.txt", /no shell blocks.*no file references/],
  ["opencode", "codex", "---\nmodel: a/b\n---\nGo", /cannot be given this model/],
  ["claude", "opencode", "It costs $5.00", /OpenCode takes \$5 here for an argument/],
  ["cursor", "gemini", "Write {{args}}", /no exact way/],
];

for (const [from, into, template, expected] of CONVERSIONS) {
  it(`${from} into ${into}: ${JSON.stringify(template)}`, async () => {
    const { copy, reason } = await convert(from, into, template);
    if (expected instanceof RegExp) assert.match(reason, expected);
    else assert.equal((copy?.text ?? reason).slice(-expected.length - 1), `${expected}\n`);
  });
}

/** What random templates are made of: placeholders, then blocks and references, then plain text. */
const PARTS = [
  ...[
    "$0",
    "$1",
    "$2",
    "$3",
    "$5",
    "$1.50",
    "\\$1",
    "$ARGUMENTS",
    "$ARGUMENTS[1]",
    "{{args}}",
    "{{parameters}}",
    "$NAME",
    "${input:K}",
  ],
  ...[
    "!`echo $1`",
    '!`echo "$ARGUMENTS"`',
    "!`awk '{print $1}'`",
    "!{echo {{args}}}",
    "@a.txt ",
    "@a.txt#L1-2 ",
    "@{a.txt} ",
    "@[a.txt] ",
    "@me ",
    "@$1 ",
    "@gone.md ",
  ],
  ...["word", "\n", "\n```\n", "`", "\\", "{{", "'''", '"', "---", " ", " ", " ", " "],
];

it("a converted command, given the arguments that it names, makes the same plan as the original", async () => {
  const host = fc.constantFrom(...Object.keys(GO));
  const template = fc.array(fc.constantFrom(...PARTS), { maxLength: 7 });
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(host, host, template, async (from, into, parts) => {
      const { files, copy } = await convert(from, into, `Go ${parts.join("")}`);
      if (!copy) return;
      const both = inMemory({ ...files, [copy.path]: copy.text });
      const { entry } = await both.answer(findEntry("go", [hostNamed(from)], WORKSPACE));
      const words = argumentsFor((await both.answer(entry.definition.open())).template);
      const planIn = (id) => both.planOf(words, { hosts: [hostNamed(id)] }).then(describePlan, ({ status }) => status);
      assert.equal(await planIn(into), await planIn(from));
      compared++;
    }),
    { ...SEEDED, numRuns: 3000 },
  );
  assert.ok(compared > 1000, `only ${compared} converted`);
});
