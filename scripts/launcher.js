#!/usr/bin/env node
// What `slash` is when npm installs it: Deno, from its makers' package for this system.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";

const { platform, arch } = process;
const runtime = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
let deno;
try {
  deno = createRequire(import.meta.url).resolve(`${runtime}/deno${platform === "win32" ? ".exe" : ""}`);
} catch {
  console.error(`slash: error: ${runtime} is not installed; install slash again, with its optional dependencies`);
  process.exit(1);
}
// An install from git has no bundle: npm breaks a global install from git that has a build script.
const [bundle, source, config] = ["../dist/bundle/main.js", "../main.ts", "../deno.json"].map((path) =>
  fileURLToPath(new URL(path, import.meta.url))
);
const program = existsSync(bundle) ? ["--no-config", bundle] : [`--config=${config}`, source];

const args = [
  "run",
  "-A",
  "--quiet",
  "--unstable-worker-options",
  ...program,
  ...process.argv.slice(2),
];
const child = spawn(deno, args, { stdio: "inherit", env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" } });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  // On Windows the console tells the child too, and `kill` would give it no time to clean up.
  process.on(signal, () => platform === "win32" || child.kill(signal));
}
child.on("exit", (status) => process.exit(status ?? 130));
