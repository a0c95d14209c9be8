import { Failure } from "../../core/base/failure.ts";
import { LIMITS } from "../../core/base/limits.ts";
import { spawnGroup } from "./spawn_group.ts";
import { type TimeLimits, within } from "./time.ts";
import { which } from "./which.ts";

/** The path of a program that is given by its path or by its name. Fails if no program on `PATH` has the name. */
export function programPath(program: string): string {
  const isPath = /[\\/]/.test(program);
  const path = isPath ? program : which(program);
  if (!path) throw new Failure(`${program} is not installed, or not on PATH`);
  return path;
}

/** What a program prints for `--version`. */
export async function programVersion(program: string, limits: TimeLimits): Promise<string> {
  const seconds = limits.timeout ?? LIMITS.agentStartSeconds;
  const timeoutError = () => new Failure(`${program} did not answer within ${seconds} s`);
  const { child, end } = spawnGroup(programPath(program), {
    args: ["--version"],
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  });
  return await within(new Response(child.stdout).text(), seconds, timeoutError).finally(end);
}
