import assert from "node:assert/strict";
import { it } from "node:test";
import { BUNDLE_FLAGS, DENO_FLAGS, V8_FLAGS } from "../../../adapters/process/deno_flags.js";
import { project, ROOT, script } from "../../support/project.ts";

it("the launcher for Unix gives Deno the same flags as every other start of slash", () => {
  const here = project({
    "scripts/launcher/slash": Deno.readTextFileSync(`${ROOT}/scripts/launcher/slash`),
    "dist/bundle/main.js": "",
    "node_modules/@deno/any/deno": script('echo "$@"'),
  });
  const words = here.shell("sh scripts/launcher/slash").stdout.split(" ");
  assert.deepEqual(words.slice(0, -1), ["run", ...DENO_FLAGS, V8_FLAGS, ...BUNDLE_FLAGS]);
});
