// Builds slash and an empty program the same way, installs the peers, and measures with no network but loopback.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { which } from "../adapters/process/which.ts";
import { install } from "../tests/hosts/install.ts";
import { runIsolated } from "../tests/hosts/isolation.ts";
import { bundle, compileOffline, condaProgram, ROOT, runOrFail } from "./build.ts";

const { values: { rounds } } = parseArgs({ args: Deno.args, options: { rounds: { type: "string", default: "20" } } });
if (!which("hyperfine") || !existsSync("/usr/bin/time")) throw new Error("the benchmark needs hyperfine and GNU time");
const folder = join(ROOT, ".cache", "bench");
const [slash, empty, rulesync] = ["slash", "empty", "node_modules/.bin/rulesync"].map((name) => join(folder, name)) as [
  string,
  string,
  string,
];

Deno.mkdirSync(folder, { recursive: true });
Deno.writeTextFileSync(`${empty}.js`, "");
await compileOffline(await bundle("scripts/offline/main.ts", join(folder, "bundle")), slash);
await compileOffline(await bundle(`${empty}.js`, join(folder, "bundle")), empty);
if (!existsSync(rulesync)) {
  await runOrFail("npm", ["install", "--prefix", folder, "--ignore-scripts", "--loglevel=error", "rulesync@17.0.0"]);
}
await install("opencode1");
const programs = { slash, empty, rulesync, just: await condaProgram("just", "1.48.1"), rounds: Number(rounds) };
Deno.exit(
  await runIsolated([Deno.execPath(), "run", "-A", join(ROOT, "scripts", "bench", "run.ts"), JSON.stringify(programs)]),
);
