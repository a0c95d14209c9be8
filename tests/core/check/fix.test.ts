import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { checkAll } from "../../../core/check/check_path.ts";
import { planFixes } from "../../../core/check/fix.ts";
import { fixablePath } from "../../../core/check/fixable_files.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { GO, inMemory, WORKSPACE } from "../../support/in_memory.ts";

/** The files after every rule's edits. */
async function fixed(files) {
  const plan = planFixes(() => checkAll(HOSTS, WORKSPACE), (file) => fixablePath(file, [], WORKSPACE));
  const { changes } = await inMemory(files).answer(plan);
  return { ...files, ...Object.fromEntries(changes.map(({ path, after }) => [path.slice("/p/".length), after])) };
}

const KEYS = [
  "description: Fix: the bug",
  "description: For the #ops room",
  'description: "a" and "b"',
  "argument-hint: [a] [b]",
  "argument-hint: <a>",
  "name: go",
  "# mine",
  "model: a/b",
  "license: @me: it's",
];
const PIECES = [
  "$1",
  "$2",
  "$3",
  "$5",
  "$0",
  "\\$1",
  "$1.50",
  "$ARGUMENTS",
  "é😀",
  "word",
  "\n",
  "\n```\n$0 $1\n```\n",
  "\n```\n$2\n```\n",
  "!`echo $1`",
  '!`echo "${2:-x}"`',
  "awk '{print $1}'",
];
const commandText = fc.record({
  bom: fc.constantFrom("", "\ufeff"),
  keys: fc.uniqueArray(fc.constantFrom(...KEYS), { selector: (line) => line.split(":")[0], maxLength: 4 }),
  pieces: fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }),
  lineEnd: fc.constantFrom("\n", "\r\n"),
}).map(({ bom, keys, pieces, lineEnd }) => {
  const header = keys.length ? `---\n${keys.join("\n")}\n---\n` : "";
  return `${bom}${header}Do ${pieces.join(" ")}\n`.replaceAll("\n", lineEnd);
});

it("a fix keeps the prompt, the line ends and the BOM, and a second one changes nothing", async () => {
  const output = ({ script, variables, words }) => JSON.stringify([script, variables, words]);
  const promptOf = (files) => inMemory(files).expand([..."abcdefg"], { output }).catch((error) => error.reason);
  const framing = (files) => Object.values(files)[0].match(/\ufeff|\r?\n/g);
  let changed = 0;
  const hostIds = fc.constantFrom("claude", "skills", "opencode", "codex", "copilot");
  const property = fc.asyncProperty(hostIds, commandText, async (host, text) => {
    const before = GO[host](text);
    const after = await fixed(before);
    if (Object.values(after)[0] === text) return;
    changed++;
    assert.equal(await promptOf(after), await promptOf(before));
    assert.deepEqual(framing(after), framing(before));
    assert.deepEqual(await fixed(after), after);
  });
  await fc.assert(property, { seed: 13, numRuns: 600 });
  assert.ok(changed > 20, `only ${changed} files were fixed`);
});

for (
  const files of [GO.claude("Use $1\n```\necho $0\n```"), GO.claude('Use $1 !`echo "${2:-x}"`'), {
    "commands/go.md": "Use $1",
  }]
) {
  it(`the numbers stay in ${JSON.stringify(files)}`, async () => assert.deepEqual(await fixed(files), files));
}

it("a file outside an untrusted project may not be changed", async () => {
  const file = { path: "/p/a.md", source: "a.md", trustScope: { kind: "project", owner: "/p" } };
  const files = { "a.md": { link: "/else/a.md" }, "/else/a.md": "" };
  assert.equal(await inMemory(files, { trusted: false }).answer(fixablePath(file, [], WORKSPACE)), null);
  assert.equal(await inMemory(files).answer(fixablePath(file, [], WORKSPACE)), "/else/a.md");
});
