import childProcess from "node:child_process";
import { basename } from "node:path";
import { isRecord } from "../../../core/base/is_record.ts";
import { which } from "../../process/which.ts";

const SYNCHRONOUS_CALLS = ["spawnSync", "execSync", "execFileSync"] as const;

/** Runs `work` while this process lacks every variable that `kept` does not set. */
function withOnly<T>(kept: object, work: () => T): T {
  const others = Object.entries(Deno.env.toObject()).filter(([name]) =>
    // Deno cannot change a variable whose name has "=" in it, as some have on Windows.
    Reflect.get(kept, name) === undefined && !name.includes("=")
  );
  for (const [name] of others) Deno.env.delete(name);
  try {
    return work();
  } finally {
    for (const [name, value] of others) Deno.env.set(name, value);
  }
}

/**
 * Makes the `env` option the whole environment of a subprocess, as it is in Node and Bun. Deno's synchronous calls add it
 * to their own, which would hand a program the very secrets that its caller left out.
 */
export function makeEnvironmentsExact(): void {
  for (const name of SYNCHRONOUS_CALLS) {
    const original = childProcess[name];
    const exact = (command: string, ...rest: unknown[]): unknown => {
      const run = (program: string) => Reflect.apply(original, childProcess, [program, ...rest]);
      const { env, shell } = rest.find(isRecord) ?? {};
      if (!isRecord(env)) return run(command);
      // Without a PATH in `env`, the program has to be found while this process still has its own.
      const needsLookup = name !== "execSync" && !shell && env.PATH === undefined && basename(command) === command;
      const program = needsLookup ? which(command) ?? command : command;
      return withOnly(env, () => run(program));
    };
    Object.assign(childProcess, { [name]: exact });
  }
}
