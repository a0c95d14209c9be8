// Time that grows faster than the input, and throws, in every parser of ours. Slow, so apart from the quick tests.
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { Failure } from "../../core/base/failure.ts";
import { checkAll } from "../../core/check/check_path.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import { GO, inMemory, WORKSPACE } from "../support/in_memory.ts";
import { SEEDED, TOKENS } from "../support/samples.ts";

const expand = (files, typed = "a b") => inMemory({ ...files, "a.txt": "A" }).expand(typed);

const PARSERS = {
  ...Object.fromEntries(
    ["opencode", "claude", "gemini", "forge", "codex", "copilot"].map((
      host,
    ) => [`${host} templates`, (text) => expand(GO[host](text))]),
  ),
  "typed lines": (text) => expand(GO.copilot("${input:k} $ARGUMENTS"), text),
  "shell quoting": (text) => expand(GO.claude(`~\n\`\`\`\`\`!\n${text.replaceAll("`````", "` ```")}\n\`\`\`\`\``)),
  "front matter": (text) => expand(GO.opencode(`---\ndescription: ${text.replaceAll("---", "-- ")}\n---\nGo`)),
  "front matter's keys": (text) => expand(GO.claude(`---\n${text.replaceAll("---", "-- ")}\n---\nGo`)),
  "JSON": (text) => expand({ "opencode.json": `{env:X}${text}`, ...GO.cursor("Go") }),
  "check": (text) => inMemory(GO.opencode(text)).answer(checkAll(HOSTS, WORKSPACE)),
};

async function milliseconds(parse, unit, size) {
  const text = unit.repeat(size / unit.length);
  const start = performance.now();
  await parse(text).catch((error) => assert.ok(error instanceof Failure, `${JSON.stringify(unit)}: ${error.stack}`));
  return performance.now() - start;
}

/** Four times the input may take ten times as long; a quadratic parser takes sixteen. A slow run gets two more tries. */
async function assertLinear(parse, unit, size) {
  for (let tries = 3;; tries--) {
    const [small, large] = [await milliseconds(parse, unit, size / 4), await milliseconds(parse, unit, size)];
    if (large < Math.max(small * 10, 50)) return;
    assert.ok(tries > 1, `${JSON.stringify(unit)} took ${small | 0} ms, and ${large | 0} ms for four times as much`);
  }
}

const units = await fc.sample(fc.array(fc.constantFrom(...TOKENS), { minLength: 2, maxLength: 4 }), {
  ...SEEDED,
  numRuns: 150,
});

for (const [name, parse] of Object.entries(PARSERS)) {
  it(`${name} take time in step with their size`, async () => {
    for (const unit of [...TOKENS, ...units.map((tokens) => tokens.join(""))]) await assertLinear(parse, unit, 1 << 16);
    for (const unit of ["`", "@", " @", '"', "' ", "$1", "(", "\n"]) await assertLinear(parse, unit, 1 << 20);
  });
}
