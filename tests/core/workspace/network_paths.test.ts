// The files are in memory, so no server is ever asked.
import assert from "node:assert/strict";
import { it } from "node:test";
import { WORD_JOINER } from "../../../core/base/text.ts";
import { readCatalog } from "../../../core/catalog/catalog.ts";
import { checkAll } from "../../../core/check/check_path.ts";
import { checkCopies } from "../../../core/convert/check_copies.ts";
import { firstCommentLine } from "../../../core/convert/copies/copy_comment.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { OPENCODE } from "../../../core/hosts/opencode/edition.ts";
import { openVersion1 } from "../../../core/hosts/opencode/interface.ts";
import { isOnOtherShare } from "../../../core/workspace/network_paths.ts";
import { GO, inMemory, WORKSPACE } from "../../support/in_memory.ts";

it("a project's own share is no other share", () => {
  assert.ok(isOnOtherShare("C:\\p", "\\\\far\\docs\\a"));
  assert.ok(isOnOtherShare("\\\\near\\docs\\p", "\\\\?\\UNC\\far\\docs"));
  assert.ok(!isOnOtherShare("\\\\near\\docs\\p", "\\\\NEAR\\docs\\a"));
  assert.ok(!isOnOtherShare("\\\\near\\docs\\p", "C:\\a"));
});

const FAR = "//far/docs/a.md";
const PROJECTS = {
  "a reference": GO.opencode(`@${FAR}`),
  "a reference in braces": GO.gemini(`@{${FAR}}`),
  "OpenCode's {file:}": { "opencode.json": { command: { go: { template: `{file:${FAR}}` } } } },
  "OpenCode's skills": { "opencode.json": { skills: { paths: [FAR] } } },
  "pi's prompts": { ".pi/settings.json": { prompts: [FAR, "//far/docs/*.md"] } },
  "pi's packages": { ".pi/settings.json": { packages: [FAR] } },
};

const ON_WINDOWS = { skip: Deno.build.os !== "windows" };

const hasAskedServer = ({ asked }) => asked.some(({ path }) => path?.startsWith("\\\\far"));

async function asksServer(files, trusted) {
  const world = inMemory(files, { trusted });
  await world.answer(readCatalog(HOSTS, WORKSPACE));
  // There may be no such command or no such file. Only the questions matter here.
  await Promise.allSettled([world.expand()]);
  return hasAskedServer(world);
}

for (const [name, files] of Object.entries(PROJECTS)) {
  it(`${name} on a server is looked for only in a trusted project`, ON_WINDOWS, async () => {
    assert.ok(await asksServer(files, true));
    assert.ok(!await asksServer(files, false));
  });
}

it("check looks for a copy's original on a server only in a trusted project", ON_WINDOWS, async () => {
  // Only a copy with a finding has its original's comments read.
  const copy = GO.opencode(`---\n${firstCommentLine(FAR).trim()}\ndescription: Pay\n---\nIt costs $5.00.`);
  for (const trusted of [true, false]) {
    const world = inMemory(copy, { trusted });
    await world.answer(checkCopies(await world.answer(checkAll(HOSTS, WORKSPACE))));
    assert.equal(hasAskedServer(world), trusted);
  }
});

it("a mention of a server is escaped for OpenCode's interface without a look at the server", ON_WINDOWS, async () => {
  const world = inMemory({});
  const request = { prompt: `@${FAR}`, agent: null, model: null, skillFolders: [] };
  const { files } = await world.answer(openVersion1(request, { workspace: WORKSPACE, promptFile: "prompt" }, OPENCODE));
  assert.equal(files.prompt, `@${FAR}${WORD_JOINER}`);
  assert.ok(!hasAskedServer(world));
});
