import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { bundle, compile, ROOT, supplyStyleText } from "./build.ts";

const { values: { offline, target } } = parseArgs({
  args: Deno.args,
  options: { offline: { type: "boolean", default: false }, target: { type: "string" } },
});
const entry = await bundle(offline ? "scripts/offline_main.ts" : "main.ts", join(ROOT, ".cache", "bundle"));
if (offline) await supplyStyleText(dirname(entry));
await compile(entry, join(ROOT, "dist", "slash"), { offline, target });
console.log("Wrote dist/slash");
