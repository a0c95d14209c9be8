// Bundles slash into dist/bundle, which is what the npm package ships.
import { join } from "node:path";
import { bundleForDeno2, ROOT } from "./build.ts";

await bundleForDeno2(join(ROOT, "dist", "bundle"));

// `deno task install` names the package by a pattern, which must not match one of an earlier version.
for (const { name } of Deno.readDirSync(join(ROOT, "dist"))) {
  if (/^slash-commands-cli-.*\.tgz$/.test(name)) Deno.removeSync(join(ROOT, "dist", name));
}
