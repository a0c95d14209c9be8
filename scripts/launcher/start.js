// Starts slash from Node: on Windows, and wherever Yarn 4 runs the launcher as JavaScript.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { BUNDLE_FLAGS, DENO_FLAGS, V8_FLAGS } from "../../adapters/process/launch/deno_flags.js";

const IS_WINDOWS = process.platform === "win32";
/** A shell reports a program that a signal ended by this number plus the signal's. */
const SIGNALLED = 128;

function fail(message) {
  console.error(`slash: error: ${message}`);
  process.exit(1);
}

function findDeno() {
  const denoPackage = `@deno/${process.platform}-${process.arch}${process.platform === "linux" ? "-glibc" : ""}`;
  try {
    return createRequire(import.meta.url).resolve(`${denoPackage}/${IS_WINDOWS ? "deno.exe" : "deno"}`);
  } catch {
    const musl = process.platform === "linux" ? "\nslash needs glibc, and cannot run on musl, as on Alpine." : "";
    fail(`${denoPackage} is not installed; install slash again, with its optional dependencies${musl}`);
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

/** The arguments of the call. The script for PowerShell gives them in a variable, which slash must not inherit. */
function takeArguments() {
  const json = process.env.SLASH_ARGUMENTS;
  delete process.env.SLASH_ARGUMENTS;
  return json ? JSON.parse(json) : process.argv.slice(2);
}

/** Gives Deno another value of a variable, and saves the user's own as the launcher for Unix does. */
function replaceVariable(name, value) {
  process.env[`SLASH_SAVED_${name}`] ??= name in process.env ? `=${process.env[name]}` : "";
  process.env[name] = value;
}

/** The folder of Deno's cache on Unix, which must never be one of the current project. */
function denoCache() {
  const { DENO_DIR, XDG_CACHE_HOME, HOME } = process.env;
  if (DENO_DIR) return DENO_DIR;
  if (XDG_CACHE_HOME?.startsWith("/")) return `${XDG_CACHE_HOME}/deno`;
  return HOME?.startsWith("/") ? `${HOME}/.cache/deno` : "/dev/null";
}

replaceVariable("NODE_OPTIONS", "");
replaceVariable("DENO_NO_UPDATE_CHECK", "1");
if (existsSync(bundle)) {
  // Deno reads .npmrc in the home folder. Only on Windows can it find its cache without that folder.
  if (!IS_WINDOWS) replaceVariable("DENO_DIR", denoCache());
  replaceVariable(IS_WINDOWS ? "USERPROFILE" : "HOME", inPackage("dist"));
}

const args = ["run", ...DENO_FLAGS, V8_FLAGS, ...programArguments(), ...takeArguments()];
const child = spawn(findDeno(), args, { stdio: "inherit" });
// A terminal sends these to the child too, which needs time to clean up.
for (const signal of ["SIGINT", "SIGHUP", IS_WINDOWS ? "SIGBREAK" : "SIGQUIT"]) process.on(signal, () => {});
process.on("SIGTERM", () => child.kill("SIGTERM"));
child.on("error", (error) => fail(`cannot start Deno: ${error.message}`));
child.on("exit", (status, signal) => process.exit(status ?? SIGNALLED + constants.signals[signal]));
