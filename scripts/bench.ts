// Builds slash and an empty program the same way, installs the peers, and measures with no network but loopback.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { which } from "../adapters/process/which.ts";
import { install } from "../tests/hosts/install.ts";
import { runIsolated } from "../tests/hosts/isolation.ts";
import type { Programs } from "./bench/cases.ts";
import { bundle, compileOffline, condaProgram, ROOT, runOrFail } from "./build.ts";

const FOLDER = join(ROOT, ".cache", "bench");

/** Installs a package from npm, unless it is there, and gives the path of its program. */
async function npmProgram(name: string, release: string): Promise<string> {
  const path = join(FOLDER, "node_modules", ".bin", name);
  if (!existsSync(path)) {
    await runOrFail("npm", ["install", "--prefix", FOLDER, "--ignore-scripts", "--loglevel=error", release]);
  }
  return path;
}

async function offlineProgram(name: string, entry: string): Promise<string> {
  const path = join(FOLDER, name);
  await compileOffline(await bundle(entry, join(FOLDER, "bundle")), path);
  return path;
}

const { values } = parseArgs({ args: Deno.args, options: { rounds: { type: "string", default: "20" } } });
if (!which("hyperfine") || !existsSync("/usr/bin/time")) throw new Error("the benchmark needs hyperfine and GNU time");

const emptySource = join(FOLDER, "empty.js");
Deno.mkdirSync(FOLDER, { recursive: true });
Deno.writeTextFileSync(emptySource, "");
await install("opencode1");

const programs: Programs = {
  slash: await offlineProgram("slash", "scripts/offline/main.ts"),
  empty: await offlineProgram("empty", emptySource),
  just: await condaProgram("just", "1.48.1"),
  rulesync: await npmProgram("rulesync", "rulesync@17.0.0"),
  claudelint: await npmProgram("claudelint", "claude-code-lint@0.5.0"),
};
const settings = JSON.stringify({ programs, rounds: Number(values.rounds) });
Deno.exit(await runIsolated([Deno.execPath(), "run", "-A", join(ROOT, "scripts", "bench", "run.ts"), settings]));
