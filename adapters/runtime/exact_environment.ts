// Makes the `env` option the whole environment of a subprocess, as it is in Node and Bun. Deno's synchronous calls add it
// to their own, which would hand a program the very secrets that its caller left out.
import childProcess from "node:child_process";
import { basename } from "node:path";
import { isRecord } from "../../core/base/is_record.ts";
import { which } from "../process/which.ts";

const SYNCHRONOUS_CALLS = ["spawnSync", "execSync", "execFileSync"] as const;

/** Runs `work` while this process lacks every variable that `kept` does not set. */
function withOnlyVariables<T>(kept: Record<string, unknown>, work: () => T): T {
  // Deno cannot change a variable whose name has "=" in it, as some have on Windows.
  const shouldRemove = (name: string) => kept[name] === undefined && !name.includes("=");
  const removed = Object.entries(Deno.env.toObject()).filter(([name]) => shouldRemove(name));
  for (const [name] of removed) Deno.env.delete(name);
  try {
    return work();
  } finally {
    for (const [name, value] of removed) Deno.env.set(name, value);
  }
}

function withExactEnvironment(name: typeof SYNCHRONOUS_CALLS[number]): (command: string) => unknown {
  const original = childProcess[name];
  return (command: string, ...rest: unknown[]) => {
    const run = (program: string) => Reflect.apply(original, childProcess, [program, ...rest]);
    const { env, shell } = rest.find(isRecord) ?? {};
    if (!isRecord(env)) return run(command);

    // Without a PATH in `env`, the program has to be found while this process still has its own.
    const usesShell = name === "execSync" || Boolean(shell);
    const needsLookup = !usesShell && env.PATH === undefined && basename(command) === command;
    const program = needsLookup ? which(command) ?? command : command;
    return withOnlyVariables(env, () => run(program));
  };
}

for (const name of SYNCHRONOUS_CALLS) Object.assign(childProcess, { [name]: withExactEnvironment(name) });
