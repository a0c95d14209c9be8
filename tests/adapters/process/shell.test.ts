import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { runBlock } from "../../../adapters/process/blocks/shell.ts";
import { runsOf } from "../../../core/expand/steps.ts";
import { GO, inMemory } from "../../support/in_memory.ts";
import { hostile, SEEDED } from "../../support/samples.ts";

/** Runs a script as a block of Claude Code's, whose fence can hold any script, and `$0` is the first word. */
async function run(script, words) {
  const [block] = runsOf((await inMemory(GO.claude(`\`\`\`!\n${script}\n\`\`\``)).planOf(words)).pieces);
  return (await runBlock(block, { root: "/", parent: { chain: [], trusted: [] }, seconds: 0, spend() {} })).output;
}

/** macOS has bash 3.2, which has no associative arrays and cannot parse a `case` inside `$(…)`. */
const isBash3 = await run("printf %s $BASH_VERSINFO", []) === "3";

const QUOTINGS = [
  "printf '<%s>' $0",
  'printf %s "<$0>"',
  "printf %s '<$0>'",
  "printf %s $'<$0>'",
  "printf '<%s>' $ARGUMENTS",
  'printf %s "<${ARGUMENTS}>"',
  "printf '<%s>' \"$@\"",
  'x=$0; printf %s "<$x>"',
  'printf %s "$(printf "<%s>" $0)"',
  "printf %s \"`printf '<%s>' $0`\"",
  'printf %s "<${unset:-$0}>"',
  "f() { printf '<%s>' $0; }; shift; f other # it's a comment",
  'printf %s "$(cat <<E\n<$0>\nE\n)"',
  "cat <<'E' | tr -d '\\0' >/dev/null\nit's $(not run\nE\nprintf '<%s>' $0",
  "IFS= read -rd '' x <<'E'\n<$0>\nE\nprintf %s \"${x%?}\"",
  "printf %s \"$(case a in a) printf '<%s>' $0;; esac)\"",
  "IFS= read -rd '' x <<'E N D!'\n<$0>\nE N D!\nprintf %s \"${x%?}\"",
  "sh -c 'printf %s \"<$ARGUMENTS>\"'",
].filter((quoting) => !(isBash3 && quoting.includes("$(case")));

it("any argument comes out of a shell block byte for byte, in every quoting", () =>
  fc.assert(
    fc.asyncProperty(hostile, async (word) => {
      const script = QUOTINGS.map((quoting) => `(\n${quoting}\n)`).join("\n");
      assert.equal(await run(script, [word]), `<${word}>`.repeat(QUOTINGS.length));
    }),
    { ...SEEDED, numRuns: 60 },
  ));

for (
  const [script, words, output] of [
    ["printf '[%s]' $ARGUMENTS \"$ARGUMENTS\"", ["a b", "*", ""], "[a b][*][][a b * ]"],
    ["printf '[%s]' x $1 \"$1\" $0", ["a"], "[x][][a]"],
    ["x=$ARGUMENTS; case $ARGUMENTS in 'a b') printf %s \"$x\";; esac", ["a", "b"], "a b"],
    ["cat <<'E'\n$0 $HOME `x` \\n\nE", ["a"], "a $HOME `x` \\n\n"],
    ["echo x y | awk -v a='$0' '{ printf a $2 }'", ["a"], "ay"],
    ["echo x | xargs -n 1 sh -c 'printf $1' sh; printf $0", ["a"], "xa"],
    ["printf %s $(( ${#2} + $0 ))", ["010", "abc"], "13"],
    ["printf %s $(( $0 * 2 )); [[ $0 -gt 3 ]] && printf !", ["21"], "42!"],
    ["printf %s \"$0\" | wc -c | tr -d ' '", ["x".repeat(300_000)], "300000\n"],
    ['printf %s "$0" "$@" | wc -c | tr -d \' \'', ["'😀".repeat(50_000)], "500000\n"],
    ["bash -c 'printf %s \"$ARGUMENTS\"' | wc -c | tr -d ' '", ["x".repeat(40_000)], "40000\n"],
    ["sh -c 'printf %s \"${ARGUMENTS}\"' | wc -c | tr -d ' '", ["x".repeat(300_000)], "300000\n"],
    ["sh <<'E'\nprintf %s \"$ARGUMENTS\" | wc -c | tr -d ' '\nE", ["x".repeat(300_000)], "300000\n"],
    ["a=(x y); printf %s ${a[1]:-$0} ${a[2]:-$0}", ["b"], "yb"],
  ]
) it(`runs ${JSON.stringify(script)}`, async () => assert.equal(await run(script, words), output));

for (
  const script of [
    "echo $(( $0 ))",
    "(( $0 ))",
    "[[ $0 -eq 1 ]]",
    '[[ 1 -lt "$0" ]]',
    "echo ${PWD:$0}",
    "let x=$0",
    "a[$0]=x",
    "declare -i n=$0",
    "unset a[$0]",
    "echo $((${X:-$0}))",
    "echo $((ARGUMENTS))",
    "echo $(( ${1:-2} ))",
  ]
) {
  it(`wants an integer in ${script}`, () => assert.rejects(run(script, ["a[$(exit)]"]), { status: 2 }));
}

it("refuses arguments that a block wants from the environment, which cannot hold them", () =>
  assert.rejects(run("printenv ARGUMENTS", ["x".repeat(300_000)]), /limit of 120000 bytes/));

it("any word can be the key of an associative array", { skip: isBash3 }, async () => {
  const script = 'declare -rA to=(["a b"]=1); declare -A n; n[$0]=2; (( n[$0]++ )); printf %s ${to[$0]} "${n[$0]}"';
  assert.equal(await run(script, ["a b"]), "13");
});

for (
  const program of [
    "\\\n  awk '{ printf $1 }'",
    "awk \\\n  -F ' ' '{ printf $1 }'",
    "2>/dev/null awk 2> /dev/null '{ printf $1 }'",
    "LC_ALL=C \\awk -v x=1 2>&1 '{ printf $1 }'",
    "perl -0777ne'/(\\w+)/; print $1'",
    "xargs \"bash\" -ec -- 'printf $1' _",
  ]
) {
  it(`leaves its own $1 to ${JSON.stringify(program)}`, async () =>
    assert.equal(await run(`echo own | ${program} # $0`, ["a", "b"]), "own"));
}
