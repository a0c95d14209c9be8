// Starts slash on Windows with Deno, from Deno's own package for this system.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { BUNDLE_FLAGS, DENO_FLAGS, V8_FLAGS } from "../../adapters/process/deno_flags.js";

const INTERRUPTED = 130;

function findDeno() {
  const denoPackage = `@deno/win32-${process.arch}`;
  try {
    return createRequire(import.meta.url).resolve(`${denoPackage}/deno.exe`);
  } catch {
    console.error(`slash: error: ${denoPackage} is not installed; install slash again, with its optional dependencies`);
    process.exit(1);
  }
}

function inPackage(path) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

const bundle = inPackage("dist/bundle/main.js");

/** An install from git runs the source. */
function programArguments() {
  if (existsSync(bundle)) return [...BUNDLE_FLAGS, bundle];
  return [`--config=${inPackage("deno.json")}`, inPackage("main.ts")];
}

/** Keeps Node's settings from Deno, in the same way as the launcher for Unix. */
function denoEnvironment() {
  const replaced = { NODE_OPTIONS: "", DENO_NO_UPDATE_CHECK: "1" };
  // Deno finds its cache without this variable, and reads .npmrc in the folder that the variable names.
  if (existsSync(bundle)) replaced.USERPROFILE = inPackage("dist");
  const env = { ...process.env, ...replaced };
  for (const name of Object.keys(replaced)) {
    env[`SLASH_SAVED_${name}`] = name in process.env ? `=${process.env[name]}` : "";
  }
  return env;
}

const args = ["run", ...DENO_FLAGS, V8_FLAGS, ...programArguments(), ...process.argv.slice(2)];
const child = spawn(findDeno(), args, { stdio: "inherit", env: denoEnvironment() });
// The console tells the child too, which needs time to clean up.
for (const signal of ["SIGINT", "SIGBREAK", "SIGHUP"]) process.on(signal, () => {});
child.on("exit", (status) => process.exit(status ?? INTERRUPTED));
