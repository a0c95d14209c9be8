import assert from "node:assert/strict";
import { it } from "node:test";
import { ModuleLoader } from "../../../adapters/runtime/loader/module_loader.ts";
import { Stopwatch } from "../../../adapters/process/stopwatch.ts";
import { delay } from "../../../adapters/process/time.ts";
import { project } from "../../support/project.ts";

// Timers fire in the order in which they are due, so a slow machine cannot change either result.
it("a limit does not run out during a pause, and does after it", async () => {
  const timeout = new Error("too slow");
  const stopwatch = new Stopwatch();
  stopwatch.pause();
  assert.equal(await stopwatch.within(delay(20).then(() => "done"), 0.001, timeout), "done");
  const endless = stopwatch.within(new Promise(() => {}), 0.001, timeout);
  stopwatch.resume();
  await assert.rejects(endless, timeout);
});

it("the loader reports its compiling, and none of the file's own running", async () => {
  for (const wait of ["", "await 0;"]) {
    const here = project({ "a.ts": `${wait} (globalThis as any).loadSteps.push("run"); export default 1;` });
    const steps = [];
    globalThis.loadSteps = steps;
    const loader = new ModuleLoader(here.at("cache"), (isCompiling) => steps.push(isCompiling ? "pause" : "resume"));
    await loader.importPath(here.at("a.ts"));
    assert.match(steps.join(" "), /^(pause resume )+run$/);
  }
});
