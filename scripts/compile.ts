// Compiles slash to the executable dist/slash. It takes `--target TRIPLE` for another system, or `--offline`.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundle, compile, compileOffline, ROOT } from "./build.ts";

const { values: { offline, target } } = parseArgs({
  args: Deno.args,
  options: { offline: { type: "boolean" }, target: { type: "string" } },
});
if (offline && Deno.build.os !== "linux") throw new Error("the offline build is for Linux; use `deno task compile`");
const bundleFolder = join(ROOT, ".cache", "bundle");
const output = join(ROOT, "dist", "slash");
const entry = await bundle(offline ? "scripts/offline/main.ts" : "main.ts", bundleFolder);
if (offline) await compileOffline(entry, output);
else await compile(entry, output, target);
console.log("Wrote dist/slash");
