// Installs slash as users do, installs the peers, and measures with no network but loopback.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { which } from "../adapters/process/which.ts";
import { VERSION } from "../core/base/version.ts";
import { install } from "../tests/hosts/install.ts";
import { runIsolated } from "../tests/hosts/isolation.ts";
import type { Peers } from "./bench/cases.ts";
import type { Settings } from "./bench/run.ts";
import { condaProgram, ROOT, runOrFail } from "./build.ts";

const FOLDER = join(ROOT, ".cache", "bench");

/** Installs a package from npm, unless it is there, and gives the path of its program. */
async function npmProgram(name: string, release: string): Promise<string> {
  const path = join(FOLDER, "node_modules", ".bin", name);
  if (!existsSync(path)) {
    await runOrFail("npm", ["install", "--prefix", FOLDER, "--ignore-scripts", "--loglevel=error", release]);
  }
  return path;
}

async function installPeers(): Promise<Peers> {
  await install("opencode1");
  await install("claude");
  return {
    just: await condaProgram("just", "1.48.1"),
    rulesync: await npmProgram("rulesync", "rulesync@17.0.0"),
    claudelint: await npmProgram("claudelint", "claude-code-lint@0.5.0"),
  };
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

const { values } = parseArgs({
  args: Deno.args,
  options: {
    rounds: { type: "string", default: "8" },
    // Times only the calls in the home.
    "calls-only": { type: "boolean" },
    // Times only those calls, for a user who has the plugins and skills of this home folder.
    home: { type: "string" },
  },
});
if (!which("hyperfine") || !which("script") || !existsSync("/usr/bin/time")) {
  throw new Error("the benchmark needs hyperfine, GNU time and util-linux's script");
}

const emptySource = join(FOLDER, "empty.js");
Deno.mkdirSync(FOLDER, { recursive: true });
Deno.writeTextFileSync(emptySource, "");

const { slash, deno } = await installSlash();
const settings: Settings = {
  slash,
  // Two copies of one Deno can differ by a tenth in their start, so the floor runs the very file that slash does.
  empty: [deno, "run", "--no-config", emptySource],
  rounds: Number(values.rounds),
  peers: values["calls-only"] || values.home ? undefined : await installPeers(),
  home: values.home && resolve(values.home),
};
const runner = join(ROOT, "scripts", "bench", "run.ts");
Deno.exit(await runIsolated([Deno.execPath(), "run", "-A", runner, JSON.stringify(settings)]));
