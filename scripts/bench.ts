// Installs slash as users do, builds the offline binary, installs the peers, and measures with no network but loopback.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { which } from "../adapters/process/which.ts";
import { VERSION } from "../core/base/version.ts";
import { install } from "../tests/hosts/install.ts";
import { runIsolated } from "../tests/hosts/isolation.ts";
import type { Programs } from "./bench/cases.ts";
import { compileOffline, condaProgram, ROOT, runOrFail } from "./build.ts";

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
  await compileOffline(entry, join(FOLDER, "bundle"), path);
  return path;
}

/** Packs slash and installs the package. Returns the paths of the `slash` that users get, and of the Deno that it runs. */
async function installSlash(): Promise<{ slash: string; deno: string }> {
  const prefix = join(FOLDER, "installed");
  await runOrFail(Deno.execPath(), ["task", "--quiet", "package"]);
  const tarball = join(ROOT, "dist", `slash-commands-cli-${VERSION}.tgz`);
  await runOrFail("npm", ["install", "--global", "--prefix", prefix, "--loglevel=error", tarball]);
  const deno = join(prefix, "lib/node_modules/slash-commands-cli/node_modules/@deno/linux-x64-glibc/deno");
  return { slash: join(prefix, "bin", "slash"), deno };
}

const { values } = parseArgs({ args: Deno.args, options: { rounds: { type: "string", default: "20" } } });
if (!which("hyperfine") || !existsSync("/usr/bin/time")) throw new Error("the benchmark needs hyperfine and GNU time");

const emptySource = join(FOLDER, "empty.js");
Deno.mkdirSync(FOLDER, { recursive: true });
Deno.writeTextFileSync(emptySource, "");
await install("opencode1");
await install("claude");

const { slash, deno } = await installSlash();
const programs: Programs = {
  slash,
  // Two copies of one Deno can differ by a tenth in their start, so the floor runs the very file that slash does.
  empty: [deno, "run", "--no-config", emptySource],
  offlineSlash: await offlineProgram("slash", "scripts/offline/main.ts"),
  offlineEmpty: await offlineProgram("empty", emptySource),
  just: await condaProgram("just", "1.48.1"),
  rulesync: await npmProgram("rulesync", "rulesync@17.0.0"),
  claudelint: await npmProgram("claudelint", "claude-code-lint@0.5.0"),
};
const settings = JSON.stringify({ programs, rounds: Number(values.rounds) });
Deno.exit(await runIsolated([Deno.execPath(), "run", "-A", join(ROOT, "scripts", "bench", "run.ts"), settings]));
