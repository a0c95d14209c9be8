import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundle, compile, compileOffline, ROOT } from "./build.ts";

const { values: { offline, target } } = parseArgs({
  args: Deno.args,
  options: { offline: { type: "boolean" }, target: { type: "string" } },
});
if (offline && Deno.build.os !== "linux") throw new Error("the offline build is for Linux; use `deno task compile`");
const [stage, output] = [join(ROOT, ".cache", "bundle"), join(ROOT, "dist", "slash")];
if (offline) await compileOffline(await bundle("scripts/offline/main.ts", stage), output);
else await compile(await bundle("main.ts", stage), output, target);
console.log("Wrote dist/slash");
