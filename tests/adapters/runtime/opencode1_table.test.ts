import assert from "node:assert/strict";
import { it } from "node:test";
import { OPENCODE1_PLUGINS } from "../../support/opencode1_plugins.ts";
import { itFollows } from "../../support/plugin_table.ts";
import { ROOT } from "../../support/project.ts";

itFollows(OPENCODE1_PLUGINS);

it("the manual's table of the API has the members that the rows try", () => {
  const page = Deno.readTextFileSync(`${ROOT}/docs/tools.md`);
  const [, table] = /^### Version 1$.*?^(\| member .*?\n\n)/ms.exec(page);
  const firstCells = table.match(/^\|[^|]+/gm).join("");
  const listed = Array.from(firstCells.matchAll(/`(.+?)`/g), ([, name]) => name);
  const tried = Object.values(OPENCODE1_PLUGINS.rows).flatMap(({ members = [] }) => members);
  assert.deepEqual(listed.sort(), tried.sort());
});
