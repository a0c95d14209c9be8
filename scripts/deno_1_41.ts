// What Deno 1.41 lacks of Deno 2. Only the offline build includes this file.
import { Buffer } from "node:buffer";
import childProcess, { type SpawnSyncOptions, type SpawnSyncReturns } from "node:child_process";
import process from "node:process";
import timers from "node:timers";
import { which } from "../adapters/which.ts";
import { CHILD_FLAG } from "../core/code/protocol.ts";

Object.assign(globalThis, { process, Buffer, global: globalThis });

class Command extends Deno.Command {
  constructor(program: string, options: Deno.CommandOptions = {}) {
    // `setsid` becomes the program, so the child's id is its group's.
    const setsid = options.detached ? which("setsid") : null;
    super(setsid ?? program, setsid ? { ...options, args: [program, ...options.args ?? []] } : options);
  }
}

Object.defineProperties(Deno, { Command: { value: Command }, build: { value: { ...Deno.build, standalone: true } } });

/** Its `spawnSync` ignores `input` and `timeout`, and so do the two functions built on that. */
function mendSpawnSync(): void {
  const original = childProcess.spawnSync;
  const split = (second: unknown, third: unknown): [string[], SpawnSyncOptions] =>
    Array.isArray(second) ? [second, Object(third)] : [[], Object(second ?? third)];

  const spawnSync = (program: string, second?: unknown, third?: unknown): SpawnSyncReturns<string | Buffer> => {
    const [args, { input, timeout, ...options }] = split(second, third);
    const limit = timeout ? which("timeout") : null;
    if ((input === undefined && !limit) || !(options.shell || program.includes("/") || which(program))) {
      return original(program, args, options);
    }
    const shell = typeof options.shell === "string" ? options.shell : "/bin/sh";
    const line = options.shell ? [shell, "-c", [program, ...args].join(" ")] : [program, ...args];
    const file = Deno.makeTempFileSync();
    try {
      Deno.writeFileSync(file, Buffer.from((input ?? "") as string));
      const limited = limit ? [limit, "--foreground", `${timeout! / 1000}`, ...line] : line;
      const result = original("/bin/sh", ["-c", 'exec "$@" <"$0"', file, ...limited], { ...options, shell: false });
      if (!limit || result.status !== 124) return result;
      const error = Object.assign(new Error(`spawnSync ${program} ETIMEDOUT`), { code: "ETIMEDOUT" });
      return { ...result, status: null, signal: "SIGTERM", error };
    } finally {
      Deno.removeSync(file);
    }
  };

  const execFileSync = (program: string, second?: unknown, third?: unknown): string | Buffer => {
    const [args, options] = split(second, third);
    const result = spawnSync(program, args, options);
    if (!options.stdio && result.stderr) process.stderr.write(result.stderr);
    if (result.status === 0 && !result.error) return result.stdout;
    throw Object.assign(
      result.error ?? new Error(`Command failed: ${[program, ...args].join(" ")}\n${result.stderr ?? ""}`),
      result,
    );
  };
  const execSync = (line: string, options: SpawnSyncOptions = {}) =>
    execFileSync(line, { ...options, shell: options.shell ?? true });
  Object.assign(childProcess, { spawnSync, execFileSync, execSync });
}

if (Deno.args[0] === CHILD_FLAG) {
  // Users' code expects Node's timers, which have `unref`.
  const { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate } = timers;
  Object.assign(globalThis, { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate });
  mendSpawnSync();
}
