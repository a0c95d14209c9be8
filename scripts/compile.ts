// Compiles slash to the executable dist/slash. It takes `--output FILE`, and `--target TRIPLE` or `--offline`.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundleForDeno2, compile, compileOffline, ROOT } from "./build.ts";

const { values: { offline, output, target } } = parseArgs({
  args: Deno.args,
  options: {
    offline: { type: "boolean" },
    output: { type: "string", default: join("dist", "slash") },
    target: { type: "string" },
  },
});
if (offline && Deno.build.os !== "linux") throw new Error("the offline build is for Linux; use `deno task compile`");
const bundleFolder = join(ROOT, ".cache", "bundle");
if (offline) {
  await compileOffline("scripts/offline/main.ts", bundleFolder, output);
} else {
  const reason = await compile(await bundleForDeno2(bundleFolder), output, target);
  if (reason !== null) {
    console.error(`error: deno compile failed: ${reason}`);
    console.error("It downloads its runtime from Deno's site. If you cannot reach that, run `task compile:offline`.");
    Deno.exit(1);
  }
}
console.log(`Wrote ${output}`);
