import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { findEntry } from "../../../core/catalog/find_entry.ts";
import { hostNamed } from "../../../core/cli/parse/settings.ts";
import { readsOf, runsOf } from "../../../core/expand/steps.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { planConversion } from "../../../core/convert/plan_conversion.ts";
import { GO, inMemory, native, portable, WORKSPACE } from "../../support/in_memory.ts";
import { SEEDED } from "../../support/samples.ts";

const FILES = { "a.txt": "A\nB\nC", "b.txt": "B", "b.txt c": "C", "dir/d.txt": "D" };

async function lossyCopy(files, from, into) {
  const conversion = {
    hosts: HOSTS,
    from: [hostNamed(from)],
    into: hostNamed(into),
    names: [],
    user: false,
    lossy: true,
  };
  const { copies: [copy], leftOut } = await inMemory(files).answer(planConversion(conversion, WORKSPACE));
  return { copy, leftOut };
}

/** Two hosts, a template, and the end of its lossy copy. */
for (
  const [from, into, template, expected] of [
    ["cursor", "gemini", "Write !{ls} or @{a.txt}", 'Write ! {ls} or @ {a.txt}"'],
    ["cursor", "gemini", "Now!$ARGUMENTS @{open", 'Now! {{args}} @ {open"'],
    ["cursor", "forge", "Write @[a.txt]\n```\n@[b.txt]\n```", "Write @ [a.txt]\n```\n@ [b.txt]\n```"],
    ["cursor", "opencode", "Write !`ls`, @a.txt, @.env or @someone", "Write ! `ls`, @ a.txt, @ .env or @someone"],
    ["claude", "letta", "Say `ready!` or `no`", "Say `ready! ` or `no`"],
    ["cursor", "claude", "```!\nls\n```", "```\\!\nls\n```"],
    ["cursor", "claude", "See @.env", "See \\@.env"],
    ["gemini", "opencode", "!{rm -r `pwd`/x}", "(run `` rm -r `pwd`/x `` and use its output)"],
    ["opencode", "gemini", "!`echo }; ls`", '(run `echo }; ls` and use its output)"'],
    ["opencode", "gemini", "@dir @a.txt#L1-2", '(read `dir`) (read lines 1 to 2 of `a.txt`)"'],
    ["gemini", "opencode", "@{b.txt c}", "(read `b.txt c`)"],
  ]
) {
  it(`${from} into ${into}, with --lossy: ${JSON.stringify(template)}`, async () => {
    const { copy } = await lossyCopy({ ...GO[from](template), ...FILES }, from, into);
    assert.equal(copy.text.slice(-expected.length - 1), `${expected}\n`);
  });
}

const INLINE_BLOCK = /!`([^`]+)`/g;
const OPENCODE = { runs: [INLINE_BLOCK], reads: /(?<![\w`])@(\.?[^\s`,.]*(?:\.[^\s`,.]+)*)/g };
const GEMINI = { runs: [/!\{([^}]*)\}/g], reads: /@\{([^}]*)\}/g };

/** What the real programs act on in a template, written apart from what `convert` knows of them. */
const REAL = {
  opencode: OPENCODE,
  kilo: OPENCODE,
  letta: { runs: [INLINE_BLOCK] },
  claude: { runs: [/(?<=^|\s)!`([^`]+)`/g, /```!\s*([^]*?)```/g], reads: /(?<=^|\s)@([^\s#]+)\b/g },
  gemini: GEMINI,
  qwen: GEMINI,
  cline: { reads: /(?<!\S)@(?:\.\/)?(\S+)/g },
  forge: { reads: /@\[([^\]:]*)/g },
};

/** The marks `RUN0`, `RUN1` and so on that a script has. */
const marksIn = (script) => script.match(/RUN\d+/g) ?? [];

/** What slash, and what the real host, would run and read for a host's command `go`. Null if slash cannot plan it. */
async function effectsOf(files, id) {
  const world = inMemory(files);
  const hosts = [hostNamed(id)];
  const planned = await world.planOf(["2"], { hosts }).catch(() => null);
  const { entry: { definition } } = await world.answer(findEntry("go", hosts, WORKSPACE));
  const { runs = [], reads } = (definition.isSkill && !["claude", "opencode"].includes(id) ? null : REAL[id]) ?? {};
  const matches = (pattern) => Array.from(definition.text.matchAll(pattern), (match) => match[1].trim());
  const pieces = planned?.pieces ?? [];
  return {
    isPlanned: planned !== null,
    scripts: runsOf(pieces).map(({ block }) => block.command.raw),
    reads: readsOf(pieces).map(({ real, lines }) => portable(real) + (lines ? " in part" : "")),
    realScripts: runs.flatMap(matches),
    realReads: (reads ? matches(reads) : []).filter((path) => path in FILES).map((path) => `/p/${path}`),
  };
}

const PIECES = [
  ...["!`echo RUN`", "\\!`echo RUN`", "!{echo RUN}", "\n```!\necho RUN\n```\n", "!{echo `RUN` RUN}", "!`RUN } RUN`"],
  ...[
    "@a.txt",
    "@./a.txt",
    "\\@a.txt",
    "@a.txt#L1-2",
    "@{a.txt}",
    "@[a.txt]",
    "@b.txt",
    "@{b.txt c}",
    "@dir",
    "@{dir}",
    "b.txt",
  ],
  ...[
    "$ARGUMENTS",
    "{{args}}",
    "$1",
    "!",
    "@",
    "{",
    "}",
    "[",
    "]",
    "`",
    "\\",
    "\n```\n",
    "RUN",
    "\n",
    " ",
    " ",
    " ",
    " ",
  ],
];

it("no copy runs or reads what its original does not, in slash or in the real host, even with --lossy", async () => {
  const ids = Object.keys(GO);
  const template = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 });
  let compared = 0;
  for (const [from, into] of ids.flatMap((from) => ids.filter((id) => id !== from).map((into) => [from, into]))) {
    const property = fc.asyncProperty(template, async (pieces) => {
      let count = 0;
      const files = { ...GO[from](`Go ${pieces.join("")}`.replaceAll("RUN", () => `RUN${count++}`)), ...FILES };
      const original = await effectsOf(files, from);
      const { copy } = await lossyCopy(files, from, into);
      if (!copy || !original.isPlanned) return;
      const copied = await effectsOf({ ...FILES, [copy.path]: copy.text }, into);
      const context = `${from} into ${into}: ${JSON.stringify(copy.text)}`;
      const scripts = original.scripts.map((script) => marksIn(script).join());
      for (const script of copied.scripts) assert.ok(scripts.includes(marksIn(script).join()), context);
      const marks = original.scripts.flatMap(marksIn);
      assert.ok(copied.realScripts.length <= scripts.length, context);
      for (const mark of copied.realScripts.flatMap(marksIn)) assert.ok(marks.includes(mark), context);
      for (const read of copied.reads) assert.ok(original.reads.includes(read), context);
      const paths = [...original.reads.map((read) => read.replace(" in part", "")), ...original.realReads];
      for (const path of copied.realReads) assert.ok(paths.includes(path), context);
      compared++;
    });
    await fc.assert(property, { ...SEEDED, numRuns: 60 });
  }
  assert.ok(compared > 3000, `only ${compared} converted`);
});

it("a copy for the original's own host loses nothing to what that host makes of its text", async () => {
  const files = { "kit/commands/go.md": "Write `` !`ls` ``" };
  const conversion = {
    hosts: HOSTS,
    from: HOSTS,
    into: hostNamed("claude"),
    names: [],
    paths: [native("/p/kit")],
    user: false,
  };
  const { copies: [copy] } = await inMemory(files).answer(planConversion(conversion, WORKSPACE));
  assert.match(copy.text, /\nWrite `` !`ls` ``\n$/);
});
