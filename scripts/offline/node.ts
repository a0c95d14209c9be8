// The gaps in Deno 1.41's Node interface that users' code is likeliest to fall into.
import { Buffer } from "node:buffer";
import childProcess, { type SpawnSyncOptions, type SpawnSyncReturns } from "node:child_process";
import fs from "node:fs";
import promises from "node:fs/promises";
import { join, relative } from "node:path";
import process from "node:process";
import timers from "node:timers";
import { which } from "../../adapters/process/which.ts";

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

/** Its `readdir` ignores `recursive`, and its entries do not say where they lie. */
function mendReaddir(): void {
  const original = fs.readdirSync;
  const readdirSync = (path: string, options?: { recursive?: boolean; withFileTypes?: boolean }): unknown[] => {
    if (!options?.recursive && !options?.withFileTypes) return original(path, options as undefined);
    const entriesOf = (parentPath: string) =>
      original(parentPath, { withFileTypes: true }).map((entry) =>
        Object.assign(entry, { parentPath, path: parentPath })
      );
    const entries = entriesOf(path);
    for (const entry of options.recursive ? entries : []) {
      if (entry.isDirectory()) entries.push(...entriesOf(join(entry.parentPath, entry.name)));
    }
    return options.withFileTypes
      ? entries
      : entries.map(({ parentPath, name }) => relative(path, join(parentPath, name)));
  };
  const readdir = (...values: Parameters<typeof readdirSync>) => Promise.resolve().then(() => readdirSync(...values));
  Object.assign(fs, { readdirSync });
  for (const module of [promises, fs.promises]) Object.assign(module, { readdir });
}

/** Lock files need the code of a failed `open`, and whole writes need more of a file handle than it has. */
function mendOpen(): void {
  const { openSync: original } = fs;
  const openSync: typeof original = (...values) => {
    try {
      return original(...values);
    } catch (error) {
      throw /exists/i.test(String(error)) ? Object.assign(Object(error), { code: "EEXIST" }) : error;
    }
  };
  const originalOpen = promises.open;
  const open = async (path: string, flags = "r", mode?: number) => {
    const isExclusive = String(flags).includes("x");
    if (isExclusive) fs.closeSync(openSync(path, flags, mode));
    const handle = await originalOpen(path, isExclusive ? flags.replace("x", "") : flags, mode);
    const writeFile = async (data: string) => void await handle.write(Buffer.from(data));
    const sync = () => Promise.resolve(fs.fsyncSync(handle.fd));
    return Object.assign(handle, {
      writeFile,
      appendFile: writeFile,
      sync,
      datasync: sync,
      stat: () => promises.stat(path),
    });
  };
  Object.assign(fs, { openSync });
  for (const module of [promises, fs.promises]) Object.assign(module, { open });
}

// Node's timers have `unref`.
const { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate } = timers;
Object.assign(globalThis, { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate });
mendSpawnSync();
mendReaddir();
mendOpen();
