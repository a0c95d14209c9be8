import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { pack } from "./offline/pack.ts";

/** The root of the repository. */
export const ROOT = join(import.meta.dirname!, "..");
const FLAGS = ["-A", "--quiet", "--no-check", "--no-config", "--unstable-worker-options"];

/** Runs a program in the repository's root, and throws if it fails. */
export async function runOrFail(
  program: string,
  args: readonly string[],
  env: Record<string, string> = {},
): Promise<void> {
  const { success } = await new Deno.Command(program, { args: [...args], cwd: ROOT, env }).spawn().status;
  if (!success) throw new Error(`${program} ${args.join(" ")} failed`);
}

/** Installs a program from conda-forge, unless it is there, and gives its path. */
export async function condaProgram(name: string, version: string): Promise<string> {
  const prefix = join(ROOT, ".cache", `${name}-${version}`);
  const path = join(prefix, "bin", name);
  if (!existsSync(path)) {
    await runOrFail("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", `${name}=${version}`]);
  }
  return path;
}

/** Bundles a program into `folder`, split so that a library is parsed only when used. Returns the entry's path. */
export async function bundle(entry: string, folder: string): Promise<string> {
  await Deno.remove(folder, { recursive: true }).catch(() => {});
  await runOrFail(Deno.execPath(), ["install", "--quiet", "--frozen"]);
  await runOrFail(Deno.execPath(), ["bundle", "--quiet", "--minify", "--code-splitting", "--outdir", folder, entry]);
  return join(folder, basename(entry).replace(/\.ts$/, ".js"));
}

/** Makes one executable of a bundled program. */
export function compile(entry: string, output: string, target?: string): Promise<void> {
  const targetOption = target ? ["--target", target] : [];
  return runOrFail(Deno.execPath(), ["compile", ...FLAGS, ...targetOption, "-o", output, entry]);
}

/** Makes one executable with Deno 1.41. That version is its own runtime, so the build needs only package registries. */
export async function compileOffline(entry: string, output: string): Promise<void> {
  const deno = await condaProgram("deno", "1.41.0");
  const { loader, runtime } = pack(entry, deno);
  await Deno.remove(output).catch(() => {});
  await runOrFail(deno, ["compile", ...FLAGS, "-o", output, loader], { DENORT_BIN: runtime });
  await Deno.remove(runtime);
  await Deno.chmod(output, 0o777 & ~Deno.umask());
}
