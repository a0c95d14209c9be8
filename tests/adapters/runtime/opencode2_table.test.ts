import assert from "node:assert/strict";
import { it } from "node:test";
import { OPENCODE2_PLUGINS } from "../../support/opencode2_plugins.ts";
import { itFollows } from "../../support/plugin_table.ts";
import { ROOT } from "../../support/project.ts";

itFollows(OPENCODE2_PLUGINS);

it("the manual's table of the API has the members that the rows try", () => {
  const page = Deno.readTextFileSync(`${ROOT}/docs/tools.md`);
  const [, table] = /^### Version 2$.*?^(\| member .*?\n\n)/ms.exec(page);
  const firstCells = table.match(/^\|[^|]+/gm).join("");
  const listed = Array.from(firstCells.matchAll(/`(.+?)`/g), ([, name]) => name);
  const tried = Object.values(OPENCODE2_PLUGINS.rows).flatMap(({ members = [] }) => members);
  assert.deepEqual(listed.sort(), tried.sort());
});
