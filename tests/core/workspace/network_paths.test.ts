// The files are in memory, so no server is ever asked.
import assert from "node:assert/strict";
import { it } from "node:test";
import { readCatalog } from "../../../core/catalog/catalog.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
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

async function asksServer(files, trusted) {
  const world = inMemory(files, { trusted });
  await world.answer(readCatalog(HOSTS, WORKSPACE));
  // There may be no such command or no such file. Only the questions matter here.
  await Promise.allSettled([world.expand()]);
  return world.asked.some(({ path }) => path?.startsWith("\\\\far"));
}

for (const [name, files] of Object.entries(PROJECTS)) {
  it(`${name} on a server is looked for only in a trusted project`, { skip: Deno.build.os !== "windows" }, async () => {
    assert.ok(await asksServer(files, true));
    assert.ok(!await asksServer(files, false));
  });
}
