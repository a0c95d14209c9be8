import assert from "node:assert/strict";
import { it } from "node:test";
import { allRules } from "../../../core/check/all_rules.ts";
import { checkPaths } from "../../../core/check/check_path.ts";
import { checkCopies } from "../../../core/convert/check_copies.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { MANUAL, withCurrentTable } from "../../../scripts/rule_table.ts";
import { inMemory, WORKSPACE } from "../../support/in_memory.ts";

const RULES = await inMemory({}).answer(allRules(HOSTS));

async function rulesBrokenBy(files) {
  const run = await inMemory(files).answer(checkPaths([WORKSPACE.cwd], HOSTS, WORKSPACE));
  await inMemory(files).answer(checkCopies(run));
  return run.findings.map(({ rule }) => rule);
}

for (const { id, doc } of RULES) {
  it(`${id} finds its faulty example, and passes its fixed one`, async () => {
    assert.ok((await rulesBrokenBy(doc.faulty)).includes(id));
    assert.ok(!(await rulesBrokenBy(doc.fixed)).includes(id));
  });
}

it("the manual's table of rules is current; `deno task docs:rules` writes it", () => {
  const page = Deno.readTextFileSync(MANUAL);
  assert.equal(page, withCurrentTable(page, RULES));
});
