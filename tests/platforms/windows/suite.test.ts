// Runs a part of the ordinary suite with Deno's Windows build, so that its tests and their support stay portable.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { DENO_DIR, ROOT } from "../../support/project.ts";
import { DENO, PACKAGE, windowsProject } from "../wine.ts";

const checkout = windowsProject();
const FOLDERS = ["core", "adapters", "commands", "scripts", "tests", "examples", "docs"];
for (const name of [...FOLDERS, "main.ts", "deno.json", "deno.lock"]) {
  fs.cpSync(path.join(ROOT, name), checkout.at(name), { recursive: true });
}
// Wine has no network here, so it gets the libraries that this machine's Deno has downloaded.
fs.cpSync(path.join(DENO_DIR, "npm"), checkout.at("../deno/npm"), { recursive: true });
// Deno files them under the name of their registry.
const REGISTRY = execFileSync("npm", ["config", "get", "registry"], { encoding: "utf8" }).trim();

function deno(...args) {
  const env = {
    Path: `${path.win32.dirname(DENO)};${checkout.env.Path}`,
    DENO_DIR: checkout.onWindows("../deno"),
    NPM_CONFIG_REGISTRY: REGISTRY,
    NO_COLOR: "1",
    SLASH_BIN: `${PACKAGE}\\dist\\bundle\\main.js`,
    SLASH_TRUST: undefined,
  };
  return checkout.run(DENO, args, { env, seconds: 600 });
}

function assertPass(...args) {
  const { status, stdout, stderr } = deno("test", "-A", "--no-check", "--parallel", "--reporter=dot", ...args);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /^ok \| [1-9]\d* passed/m);
}

test("the core's tests pass on Windows", () => assertPass("tests/core", "tests/architecture.test.ts"));

// Wine has no git or symbolic links, and its bash can start no other program. These files need none of them.
test("some of the program's tests pass on Windows", () => {
  assertPass(
    ...["show", "help", "cline", "completions", "tool_content"].map((name) => `tests/commands/${name}.test.ts`),
  );
});

test("the README's first command works on Windows", () => {
  deno("task", "example").prints(/^Explain this file[^]*<file path="greet.sh">/);
});
