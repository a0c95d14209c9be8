import assert from "node:assert/strict";
import { it } from "node:test";
import { quote } from "../support/project.ts";
import { projectOfRows, RESULTS } from "./bun/project.ts";
import { bunProgram } from "./install.ts";
import { requireIsolation } from "./isolation.ts";

// The ordinary suite holds slash to the same file. With `SLASH_RECORD=1` this test writes the file anew.
it("the real Bun gives the recorded results", () => {
  requireIsolation();
  const run = projectOfRows().shell(`${quote(bunProgram())} --no-install main.js`);
  if (Deno.env.has("SLASH_RECORD")) Deno.writeTextFileSync(RESULTS, run.stdout);
  assert.deepEqual(run.json(), JSON.parse(Deno.readTextFileSync(RESULTS)));
});
