import assert from "node:assert/strict";
import { MOD_ROWS } from "../support/mod_rows.ts";
import { until } from "../support/project.ts";
import { ROW_FILES, runModRows, seenInSlash, TOOL_CALLS, TOOL_INPUT } from "../support/run_mod_rows.ts";
import { itOn } from "./with_agent.ts";

function isIdle(terminal) {
  const screen = terminal.screen();
  // After a mod has cancelled a turn, Letta Code stays busy until it is interrupted.
  if (/Not this time\s+.*esc to interrupt/.test(screen)) terminal.keys("Escape");
  return screen.includes("›") && !screen.includes("esc to interrupt");
}

itOn(["letta"], "a mod sees the same as in slash, or its row says why not", ROW_FILES, async (here) => {
  const inLetta = await runModRows(here, {
    start: "letta --new-agent",
    isIdle,
    sent: () => here.received.flatMap(({ model, prompt, conversation }) => [`${model}: ${prompt}`, conversation]),
    async beforeExit(enter) {
      const before = here.received.length;
      for (const name of TOOL_CALLS) here.callTool(name, TOOL_INPUT);
      await enter("Call the tools");
      // Each call is a turn of its own, and each turn gets the whole time that `until` allows.
      for (let calls = 1; calls <= TOOL_CALLS.length; calls++) await until(() => here.received.length > before + calls);
    },
  });
  const rows = Object.entries(MOD_ROWS);
  assert.deepEqual(inLetta, Object.fromEntries(rows.map(([name, row]) => [name, row.sees])));
  const expected = rows.map(([name, row]) => [name, row.inSlash?.sees ?? inLetta[name]]);
  assert.deepEqual(await seenInSlash(), Object.fromEntries(expected));
});
