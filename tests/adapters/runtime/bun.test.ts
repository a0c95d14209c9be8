import assert from "node:assert/strict";
import { it } from "node:test";
import { DIFFERENT, REFUSED } from "../../hosts/bun/exceptions.ts";
import { projectOfRows, RESULTS } from "../../hosts/bun/project.ts";
import { NOT_OFFLINE } from "../../support/project.ts";
import { IS_WINDOWS } from "../../support/system.ts";

/** The rows that need what the offline build lacks. */
const NEEDS_DENO_2 = /^sqlite/;
/** The results are those of Bun on Linux, and these rows show its modes, signals, programs and paths. */
const NEEDS_UNIX = /^(write mode|spawn|which|\$|Glob absolute|require$)/;
const isSkipped = (row) => NOT_OFFLINE.skip && NEEDS_DENO_2.test(row) || IS_WINDOWS && NEEDS_UNIX.test(row);

it("each use of Bun gives Bun's result, or fails by name, or is a known difference", () => {
  const inBun = JSON.parse(Deno.readTextFileSync(RESULTS));
  const inSlash = projectOfRows().slash("tool", "call", "rows").json();
  const expected = { ...inBun };
  for (const [row, [result]] of Object.entries(DIFFERENT)) {
    assert.notEqual(inBun[row], result, row);
    expected[row] = result;
  }
  for (const [row, name] of Object.entries(REFUSED)) {
    const isNamed = inSlash[row].startsWith("refused: ") && inSlash[row].includes(name);
    expected[row] = isNamed ? inSlash[row] : `a refusal that names ${name}`;
  }
  const rowsOf = (results) => Object.entries(results).filter(([row]) => !isSkipped(row));
  assert.deepEqual(rowsOf(inSlash), rowsOf(expected));
});
