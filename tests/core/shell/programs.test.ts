// Each wrapper and language of the table goes through all that read the table, so that none of them can drift.
import assert from "node:assert/strict";
import { it } from "node:test";
import { checkAll } from "../../../core/check/check_path.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { evaluatesAnything } from "../../../core/shell/evaluation.ts";
import { PROGRAMS } from "../../../core/shell/programs.ts";
import { scanShell } from "../../../core/shell/scan_shell.ts";
import { findPositions } from "../../../core/template/positions.ts";
import { shellPlaceholdersOf } from "../../../core/template/template.ts";
import { GO, inMemory, WORKSPACE } from "../../support/in_memory.ts";

const WRAPPED = {
  builtin: ["builtin"],
  busybox: ["busybox"],
  command: ["command", "command -p"],
  env: ["env", "/usr/bin/env -u A B=1"],
  exec: ["exec", "exec -a name"],
  flock: ["flock lock", "flock -w 5 lock"],
  nice: ["nice", "nice -n 5"],
  nohup: ["nohup"],
  stdbuf: ["stdbuf -oL", "stdbuf -o L"],
  sudo: ["sudo", "sudo -E -u me", "sudo --user me nice timeout 5"],
  time: ["time", "time -p"],
  timeout: ["timeout 5", "timeout -s KILL 5"],
  xargs: ["xargs", "xargs -n 1"],
};
const SOURCE_OPTIONS = { python: "-c", node: "-e", bun: "-e", deno: "eval", php: "-r", perl: "-ne", ruby: "-e" };

const namesOf = (kind) => [...PROGRAMS].filter(([, program]) => program.kind === kind).map(([name]) => name);

async function isReported(rule, script, header = "") {
  const files = GO.claude(`${header}\`\`\`!\n${script}\n\`\`\``);
  const { findings } = await inMemory(files).answer(checkAll(HOSTS, WORKSPACE));
  return findings.some((finding) => finding.rule === rule);
}

/** For each `$N` that the scanner fills, the program that takes the value as code. */
function evaluatorsIn(raw) {
  const matches = new Map(findPositions(raw, { first: 1 }).map((placeholder) => [placeholder.at, placeholder]));
  return shellPlaceholdersOf(scanShell({ at: 0, raw }, { at: 0, raw }, matches)).map(({ evaluator }) => evaluator);
}

it("every wrapper and interpreter of the table has a case here", () => {
  assert.deepEqual(new Set(Object.keys(WRAPPED)), new Set(namesOf("wrapper")));
  assert.deepEqual(new Set(Object.keys(SOURCE_OPTIONS)), new Set(namesOf("interpreter")));
});

for (const wrapper of Object.values(WRAPPED).flat()) {
  it(`the scanner, the guard and the rules look past ${wrapper}`, async () => {
    assert.deepEqual(evaluatorsIn(`${wrapper} eval "$1"`), ["eval"]);
    assert.deepEqual(evaluatorsIn(`${wrapper} ls "$1"`), [null]);
    assert.ok(evaluatesAnything(`${wrapper} read "$name"`, []));
    assert.ok(!evaluatesAnything(`${wrapper} echo read "$name"`, []));
    assert.ok(await isReported("evaluated-argument", `${wrapper} "$1"`));
    assert.ok(!await isReported("evaluated-argument", `${wrapper} ls "$1"`));
    assert.ok(!await isReported("piped-download", `curl example.com | ${wrapper} grep sh`));
    for (const shell of namesOf("shell")) {
      assert.deepEqual(evaluatorsIn(`${wrapper} ${shell} -c "$1"`), [shell]);
      assert.deepEqual(evaluatorsIn(`${wrapper} ${shell} -c 'ls $1'`), []);
      assert.ok(evaluatesAnything(`${wrapper} ${shell} -c -p 'let n'`, []), shell);
      assert.ok(await isReported("piped-download", `curl example.com | ${wrapper} ${shell}`), shell);
    }
  });
}

for (const [name, option] of Object.entries({ ...SOURCE_OPTIONS, "python3.12": "-uc" })) {
  it(`${name} runs its input, and the source after ${option}`, async () => {
    assert.deepEqual(evaluatorsIn(`time ${name} ${option} "$1" "$2"`), [name, null]);
    assert.ok(await isReported("piped-download", `curl example.com | time ${name} -`));
    assert.ok(await isReported("evaluated-argument", `a=$1; ${name} ${option} "$a"`));
    assert.ok(!await isReported("evaluated-argument", `${name} script "$1"`));
  });
}

it("a program that only checks or looks up its operand does not run it", async () => {
  for (const call of ["ruby -c", "ruby -wc", "node -c", "node --check", "php -l", "bash -n", "command -v"]) {
    assert.ok(!await isReported("evaluated-argument", `${call} "$1"`), call);
  }
  for (const call of ["ruby", "ruby -w", "perl -c", "node -r", "ssh -p 22 host", "watch -n 1"]) {
    assert.ok(await isReported("evaluated-argument", `${call} "$1"`), call);
  }
});

it("allowed-tools covers a command behind the wrappers that Claude Code knows, and behind no others", async () => {
  const header = "---\nallowed-tools: Bash(npm test:*)\n---\n";
  for (const wrapper of [...WRAPPED.timeout, ...WRAPPED.time, ...WRAPPED.nice, ...WRAPPED.stdbuf, "nohup"]) {
    assert.ok(!await isReported("unallowed-block", `true | ${wrapper} npm test`, header), wrapper);
    assert.ok(await isReported("unallowed-block", `true | ${wrapper} sudo npm test`, header), wrapper);
  }
});
