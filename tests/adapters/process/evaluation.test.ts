// bash runs the command in `x[$(command)]` wherever it evaluates that text. No argument may get that far.
import * as fc from "fast-check";
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, it } from "node:test";
import { runBlock } from "../../../adapters/process/blocks/shell.ts";
import { runsOf } from "../../../core/expand/steps.ts";
import { GO, inMemory } from "../../support/in_memory.ts";
import { SEEDED } from "../../support/samples.ts";

const root = fs.mkdtempSync(path.join(os.tmpdir(), "slash-evaluation-"));
const mark = path.join(root, "MARK");
after(() => fs.rmSync(root, { recursive: true }));

/** Ways to get an argument into the variable `v`. */
const SOURCES = [
  "v=$1",
  'v="$1"',
  "v='$1'",
  "v=${1:-5}",
  "v=$ARGUMENTS",
  'v="$*"',
  "for v; do :; done",
  "IFS= read -r v <<'E'\n$1\nE",
  "n=1; v=${!n}",
];

/** Ways to copy it about. */
const COPIES = [
  "w=$v; v=$w",
  'v=$(printf %s "$v")',
  'printf %s "$v" > file; v=$(cat file)',
  'IFS= read -r v <<< "$v"',
  'f() { v="${@: -1}"; }; f "$v"',
  'list=("$v"); v=${list[0]}',
  'for w in "$v"; do v=$w; done',
  "v=${v#nothing}",
  'v=$(printf %b "$v")',
  "export v",
];

/** Places where bash evaluates it. */
const SINKS = [
  "echo $((v - 1))",
  "echo $[v]",
  "(( v > 1 ))",
  "for ((i = 0; i < v; i++)); do break; done",
  "let v+1",
  "true && let v",
  "[[ $v -gt 1 ]]",
  "[[ 1 -eq v ]]",
  "s=abc; echo ${s:v}",
  "s=abc; echo ${s:0:$v}",
  "a=(1 2); echo ${a[v]}",
  "a=(1 2); echo ${#a[$v]}",
  "a=(1 2); echo ${a[@]:v}",
  "a[v]=1",
  "a=([v]=1)",
  "declare -i n; n=$v",
  "g() { local -i n=v; }; g",
  'declare "$v"=1',
  'printf -v "$v" %s 1',
  'IFS=" " read -r "$v" <<< 1',
  'x=(1); unset "$v"',
  "echo ${!v}",
  "RANDOM=$v",
  "OPTIND=$v",
  "export v; bash -c 'echo $((v))'",
  "export v; bash -c 'let v'",
  "export v; bash <<'E'\n[[ $v -lt 1 ]]\nE",
];

/** The same, for what bash 3.2 lacks. */
const NEWER_SINKS = ["[[ -v $v ]]", '[ -v "$v" ]', 'declare -n r="$v"; echo $r', "echo ${v@P}"];

const RUNNABLE = ["x[$(touch MARK)]", "x[`touch MARK`]", "1+x[$(>MARK)]", "x[\\044(touch MARK)]", "x[${u:-$(>MARK)}]"];

const fenced = (script) => `\`\`\`!\n${script}\n\`\`\``;
const planOf = (scripts, words) => inMemory(GO.claude(scripts.map(fenced).join("\n"))).planOf(words);

async function perform(runs) {
  const job = { root, parent: { chain: [], trusted: [] }, seconds: 0, spend() {} };
  let output = "";
  for (const run of runs) output += (await runBlock(run, job)).output;
  return output;
}

/** Whether the call left the mark. A refused call must be refused as a wrong one. */
async function leavesMark(scripts, words) {
  fs.rmSync(mark, { force: true });
  const plan = await planOf(scripts, words).catch((error) => assert.equal(error.status, 2, error.stack));
  if (plan) await perform(runsOf(plan.pieces));
  return fs.existsSync(mark);
}

it("each place that the tests use does run such a value, where slash does not stop it", async () => {
  for (const sink of SINKS) {
    const ran = await leavesMark([`x=(1); v='x[$(touch MARK)]'\n${sink}`], []);
    // Which variables bash evaluates differs between its versions.
    assert.ok(ran || /RANDOM|OPTIND|printf -v|read -r/.test(sink), sink);
  }
});

it("no argument runs, however a block copies it about before evaluating it", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...SOURCES),
      fc.array(fc.constantFrom(...COPIES), { maxLength: 3 }),
      fc.constantFrom(...SINKS, ...NEWER_SINKS),
      fc.constantFrom(...RUNNABLE),
      async (source, copies, sink, value) => {
        assert.equal(await leavesMark([["x=(1)", source, ...copies, sink].join("\n")], [value]), false);
      },
    ),
    { ...SEEDED, numRuns: 1500 },
  ));

it("a number passes through every such block", () =>
  fc.assert(
    fc.asyncProperty(fc.constantFrom(...SOURCES), fc.constantFrom(...COPIES), async (source, copy) => {
      const plan = await planOf([`${source}\n${copy}\necho $((v - 1))`], ["43"]);
      assert.equal(await perform(runsOf(plan.pieces)), "42\n");
    }),
    { ...SEEDED, numRuns: 40 },
  ));

for (
  const [scripts, words] of [
    [["echo $1 > file", "v=$(cat file); echo $((v))"], ["x[$(touch MARK)]"]],
    [['v="x[$1$2]"; echo $((v))'], ["$", "(touch MARK)"]],
    [["v=$1; echo $((v))"], ["n++?0:ARGUMENTS", ",x[$(touch MARK)]"]],
    [["shift; v=${1}; echo $((v))"], ["1", "x[$(touch MARK)]"]],
    [['[ "$@" ]'], ["-v", "x[$(touch MARK)]"]],
    [['printf "$@"'], ["-v", "x[$(touch MARK)]", "1"]],
    [['a=(); declare a="$1"'], ["($(touch MARK))"]],
    [['echo >&"$1"'], ["$(touch MARK)"]],
  ]
) {
  it(`refuses ${JSON.stringify(words)} for ${scripts.join(" and ")}`, () =>
    assert.rejects(planOf(scripts, words), { status: 2, message: /could run/ }));
}

for (
  const [script, words] of [
    ['echo "let me see: $1" $((1 + 1)) ${PWD:0:3}', ["`x`"]],
    ['[ -z "$1" ] || [[ $# -gt 0 ]]; [ "${#1}" -gt 3 ]', ["$(x)"]],
    ['export NOTE="on $1"; while read -r line; do :; done <<< "$1"', ["`x`"]],
    ['eval "$1"; sh -c "$1"', ["echo $(date)"]],
    ["v=$1; echo $((n + 1))", ["$5 (about)"]],
    ["echo $(( ${1:-5} + n ))", ["2", "`x`"]],
    ["echo $((n + 1))", ["`x`"]],
  ]
) {
  it(`lets ${JSON.stringify(words)} through to ${script}`, async () =>
    assert.equal(runsOf((await planOf([script], words)).pieces).length, 1));
}
