import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundle, compile, compileOffline, ROOT } from "./build.ts";

const { values: { offline, target } } = parseArgs({
  args: Deno.args,
  options: { offline: { type: "boolean" }, target: { type: "string" } },
});
const [stage, output] = [join(ROOT, ".cache", "bundle"), join(ROOT, "dist", "slash")];
if (offline) await compileOffline(await bundle("scripts/offline/main.ts", stage), output);
else await compile(await bundle("main.ts", stage), output, target);
console.log("Wrote dist/slash");
