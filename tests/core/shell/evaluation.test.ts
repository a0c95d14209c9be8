// One case for each rarer way in which bash can come to run an argument. Nothing is run here: the common ways are tried
// against bash itself in `tests/adapters/process/evaluation.test.ts`.
import assert from "node:assert/strict";
import { it } from "node:test";
import { GO, inMemory } from "../../support/in_memory.ts";

const REFUSED = { status: 2, message: /could run/ };

function planOf(script, word) {
  return inMemory(GO.claude(`\`\`\`!\n${script}\n\`\`\``)).planOf([word]);
}

for (
  const value of [
    "<(date)",
    ">(date)",
    "x[$a(date)]",
    "x[$ (date)]",
    "$[y]",
    "x[\\x24(date)]",
    "x[\\x60date\\x60]",
    "x[\\140date\\140]",
    "x[\\u0024(date)]",
  ]
) {
  it(`${value} is refused by a block that evaluates it, and by no other`, async () => {
    await assert.rejects(planOf("v=$1; echo $((v))", value), REFUSED);
    await planOf('v=$1; echo "$v"', value);
  });
}

for (
  const script of [
    'compgen -W "$1"',
    'mapfile "$1" < file',
    'readarray "$1" < file',
    'getopts a "$1"',
    'sleep 1 & wait -n -p "$1"',
    'export "$1"=1',
    'readonly "$1"=1',
    'typeset "$1"=1',
    "PS4=$1; set -x; true",
    "BASH_ENV=$1 bash script.sh",
    "PROMPT_COMMAND=$1 bash -i",
    "v=$1; trap 'let v' EXIT",
    "v=$1; eval 'let v'",
    "v=$1; echo ${!v}",
  ]
) {
  it(`${script} takes a plain word, and refuses one that could run`, async () => {
    await assert.rejects(planOf(script, "x[$(date)]"), REFUSED);
    await planOf(script, "plain");
  });
}
