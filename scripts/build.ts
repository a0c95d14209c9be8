import { existsSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname!, "..");
const OFFLINE_DENO = "1.41.0";

export interface BuildOptions {
  /** Compile with Deno 1.41, which is its own runtime, so that only package registries need be reached. */
  readonly offline: boolean;
  readonly target?: string;
}

export async function runOrFail(
  program: string,
  args: readonly string[],
  env: Record<string, string> = {},
): Promise<void> {
  const { success } = await new Deno.Command(program, { args: [...args], cwd: ROOT, env }).spawn().status;
  if (!success) throw new Error(`${program} ${args.join(" ")} failed`);
}

async function offlineDeno(): Promise<string> {
  const prefix = join(ROOT, ".cache", `deno-${OFFLINE_DENO}`);
  const deno = join(prefix, "bin", "deno");
  if (!existsSync(deno)) {
    await runOrFail("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", `deno=${OFFLINE_DENO}`]);
  }
  return deno;
}

/** Bundles a program into `folder`, split so that a library is parsed only when used. Returns the entry's path. */
export async function bundle(entry: string, folder: string): Promise<string> {
  await Deno.remove(folder, { recursive: true }).catch(() => {});
  await runOrFail(Deno.execPath(), ["install", "--quiet", "--frozen"]);
  await runOrFail(Deno.execPath(), ["bundle", "--quiet", "--minify", "--code-splitting", "--outdir", folder, entry]);
  return join(folder, entry.replace(/^.*[\\/]/, "").replace(/\.ts$/, ".js"));
}

/** A missing export stops a module from loading at all, so no code of ours can fill it in at run time. */
export async function supplyStyleText(folder: string): Promise<void> {
  const util = join(folder, "util.js");
  await runOrFail(Deno.execPath(), ["bundle", "--quiet", "--minify", "-o", util, "scripts/deno_1_41_util.ts"]);
  for (const path of Array.from(Deno.readDirSync(folder), ({ name }) => join(folder, name))) {
    const text = await Deno.readTextFile(path);
    await Deno.writeTextFile(
      path,
      text.replace(/(import\{[^}]*\bstyleText\b[^}]*\}from)"node:util"/g, '$1"./util.js"'),
    );
  }
}

/** Makes one executable of a bundled program. */
export async function compile(entry: string, output: string, { offline, target }: BuildOptions): Promise<void> {
  const flags = ["-A", "--quiet", "--no-check", "--no-config", "--unstable-worker-options"];
  const args = ["compile", ...flags, ...target ? ["--target", target] : [], "-o", output, entry];
  const deno = offline ? await offlineDeno() : Deno.execPath();
  await Deno.remove(output).catch(() => {});
  await runOrFail(deno, args, offline ? { DENORT_BIN: deno } : {});
  if (Deno.build.os !== "windows" && !target?.includes("windows")) await Deno.chmod(output, 0o755);
}
