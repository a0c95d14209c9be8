#!/usr/bin/env node
// This is the `slash` that npm installs. It starts the program with Deno, from Deno's own package for this system.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";

const INTERRUPTED = 130;
const isWindows = process.platform === "win32";

function findDeno() {
  const { platform, arch } = process;
  const denoPackage = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
  try {
    return createRequire(import.meta.url).resolve(`${denoPackage}/${isWindows ? "deno.exe" : "deno"}`);
  } catch {
    console.error(`slash: error: ${denoPackage} is not installed; install slash again, with its optional dependencies`);
    process.exit(1);
  }
}

function inPackage(path) {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/** An install from git runs the source. It has no bundle, since a build script breaks npm's global install from git. */
function programArguments() {
  const bundle = inPackage("dist/bundle/main.js");
  if (existsSync(bundle)) return ["--no-config", bundle];
  return [`--config=${inPackage("deno.json")}`, inPackage("main.ts")];
}

const args = ["run", "-A", "--quiet", "--unstable-worker-options", ...programArguments(), ...process.argv.slice(2)];
const child = spawn(findDeno(), args, { stdio: "inherit", env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" } });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => {
    // On Windows the console tells the child too, and `kill` would give it no time to clean up.
    if (!isWindows) child.kill(signal);
  });
}
child.on("exit", (status) => process.exit(status ?? INTERRUPTED));
