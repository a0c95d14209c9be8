import { existsSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { DENO_FLAGS, V8_FLAGS } from "../adapters/process/launch/deno_flags.js";
import { link } from "./bundle/link.ts";
import { pack } from "./offline/pack.ts";

/** The root of the repository. */
export const ROOT = join(import.meta.dirname!, "..");
const FLAGS = [...DENO_FLAGS, "--no-check", "--no-config"];
/**
 * Deno's runtime gives a binary's files a folder, and keeps their compiled code beside that. By default the folder is in
 * TMPDIR, where other users could put code of their own, and the runtime stops if TMPDIR is empty or relative. With this
 * flag the folder lies beside the binary, or failing that in the user's data folder. Turning the cache off instead would
 * make an expansion take half as long again.
 */
const OWN_FOLDER = "--self-extracting";

/** Runs a program in the repository's root, and throws if it fails. */
export async function runOrFail(
  program: string,
  args: readonly string[],
  env: Record<string, string> = {},
): Promise<void> {
  const { success } = await new Deno.Command(program, { args: [...args], cwd: ROOT, env }).spawn().status;
  if (!success) throw new Error(`${program} ${args.join(" ")} failed`);
}

/** Installs a package from conda-forge, unless it is there, and gives the path of its program. */
export async function condaProgram(name: string, version: string, program = name): Promise<string> {
  const prefix = join(ROOT, ".cache", `${name}-${version}`);
  const path = join(prefix, "bin", program);
  if (!existsSync(path)) {
    await runOrFail("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", `${name}=${version}`]);
  }
  return path;
}

function urlOf(path: string): string {
  return pathToFileURL(join(ROOT, path)).href;
}

/** Writes an import map that is the project's own, but for `standIns`. */
function writeImportMap(path: string, standIns: Record<string, string>): void {
  const { imports } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));
  const packages = Object.entries<string>(imports).flatMap(([name, release]) => [
    [name, release],
    [`${name}/`, `${release.replace("npm:", "npm:/")}/`],
  ]);
  Deno.writeTextFileSync(path, JSON.stringify({ imports: { ...Object.fromEntries(packages), ...standIns } }));
}

/** Bundles a program into `folder`, split so that a library is parsed only when used. Returns the entry's path. */
async function bundle(entry: string, folder: string, standIns: Record<string, string>): Promise<string> {
  rmSync(folder, { recursive: true, force: true });
  await runOrFail(Deno.execPath(), ["install", "--quiet", "--frozen"]);
  const importMap = Deno.makeTempFileSync({ prefix: "slash-imports-", suffix: ".json" });
  try {
    writeImportMap(importMap, standIns);
    const options = ["--minify", "--code-splitting", `--import-map=${importMap}`, "--outdir", folder];
    await runOrFail(Deno.execPath(), ["bundle", "--quiet", ...options, entry]);
  } finally {
    rmSync(importMap);
  }
  return join(folder, basename(entry).replace(/\.ts$/, ".js"));
}

/** Builds slash for Deno 2 into `folder`, and gives the path of its start file. */
export async function bundleForDeno2(folder: string): Promise<string> {
  const scratch = Deno.makeTempDirSync({ prefix: "slash-bundle-" });
  try {
    const standIns = { "node:path": urlOf("scripts/bundle/path.ts") };
    const entry = await bundle("scripts/bundle/entry.ts", join(scratch, "modules"), standIns);
    rmSync(folder, { recursive: true, force: true });
    return link(entry, folder);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Makes one executable of what `bundleForDeno2` built. Returns null, or Deno's reason for failing. */
export async function compile(start: string, output: string, target?: string): Promise<string | null> {
  const options = [V8_FLAGS, "--include", join(dirname(start), "chunks"), ...target ? ["--target", target] : []];
  const args = ["compile", ...FLAGS, OWN_FOLDER, ...options, "-o", output, start];
  const env = { NO_COLOR: "1", RUST_BACKTRACE: "0" };
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT, env }).output();
  return success ? null : new TextDecoder().decode(stderr).replace(/^error: /, "").replace(/\s+/g, " ").trim();
}

/** Makes one executable with Deno 1.41. That version is its own runtime, so the build needs only package registries. */
export async function compileOffline(entry: string, folder: string, output: string): Promise<void> {
  const standIns = { [urlOf("adapters/runtime/loader/hooks.ts")]: urlOf("scripts/offline/import_module.ts") };
  const deno = await condaProgram("deno", "1.41.0");
  const { loader, runtime } = pack(await bundle(entry, folder, standIns), deno);
  await Deno.remove(output).catch(() => {});
  await runOrFail(deno, ["compile", ...FLAGS, "-o", output, loader], { DENORT_BIN: runtime });
  await Deno.remove(runtime);
  await Deno.chmod(output, 0o777 & ~Deno.umask());
}
