// Fills the gaps in Deno 1.41's Node interface that users' code is most likely to meet.
import { Buffer } from "node:buffer";
import childProcess, { type SpawnSyncOptions, type SpawnSyncReturns } from "node:child_process";
import fs from "node:fs";
import promises from "node:fs/promises";
import { join, relative } from "node:path";
import process from "node:process";
import timers from "node:timers";
import { which } from "../../adapters/process/which.ts";

type SpawnResult = SpawnSyncReturns<string | Buffer>;

interface ReaddirOptions {
  readonly recursive?: boolean;
  readonly withFileTypes?: boolean;
}

/** The exit status of the program `timeout` when time ran out. */
const TIMED_OUT = 124;

const original = {
  spawnSync: childProcess.spawnSync,
  readdirSync: fs.readdirSync,
  openSync: fs.openSync,
  open: promises.open,
};

/** Node lets a caller leave out the list of arguments, and then the options come second. */
function argumentsAndOptions(second: unknown, third: unknown): [string[], SpawnSyncOptions] {
  if (Array.isArray(second)) return [second, third ?? {}];
  return [[], second ?? third ?? {}];
}

function commandLine(program: string, args: readonly string[], { shell }: SpawnSyncOptions): string[] {
  if (!shell) return [program, ...args];
  return [typeof shell === "string" ? shell : "/bin/sh", "-c", [program, ...args].join(" ")];
}

/** Runs a command with its input redirected from a temporary file. */
function spawnWithInput(command: readonly string[], input: string, options: SpawnSyncOptions): SpawnResult {
  const file = Deno.makeTempFileSync();
  try {
    Deno.writeFileSync(file, Buffer.from(input));
    return original.spawnSync("/bin/sh", ["-c", 'exec "$@" <"$0"', file, ...command], { ...options, shell: false });
  } finally {
    Deno.removeSync(file);
  }
}

/** The original ignores `input` and `timeout`, and so do `execFileSync` and `execSync`, which are built on it. */
function spawnSync(program: string, second?: unknown, third?: unknown): SpawnResult {
  const [args, { input, timeout, ...options }] = argumentsAndOptions(second, third);
  const timeoutProgram = timeout ? which("timeout") : null;
  if (input === undefined && !timeoutProgram) return original.spawnSync(program, args, options);
  // The original gives the right error for a program that is missing.
  const mayExist = options.shell || program.includes("/") || which(program);
  if (!mayExist) return original.spawnSync(program, args, options);

  const timeLimit = timeoutProgram ? [timeoutProgram, "--foreground", `${timeout! / 1000}`] : [];
  const command = [...timeLimit, ...commandLine(program, args, options)];
  const result = spawnWithInput(command, (input ?? "") as string, options);
  if (!timeoutProgram || result.status !== TIMED_OUT) return result;
  const error = Object.assign(new Error(`spawnSync ${program} ETIMEDOUT`), { code: "ETIMEDOUT" });
  return { ...result, status: null, signal: "SIGTERM", error };
}

function execFileSync(program: string, second?: unknown, third?: unknown): string | Buffer {
  const [args, options] = argumentsAndOptions(second, third);
  const result = spawnSync(program, args, options);
  if (!options.stdio && result.stderr) process.stderr.write(result.stderr);
  if (result.status === 0 && !result.error) return result.stdout;
  const error = result.error ?? new Error(`Command failed: ${[program, ...args].join(" ")}\n${result.stderr ?? ""}`);
  throw Object.assign(error, result);
}

function execSync(line: string, options: SpawnSyncOptions = {}): string | Buffer {
  return execFileSync(line, { ...options, shell: options.shell ?? true });
}

function entriesOf(parentPath: string) {
  const entries = original.readdirSync(parentPath, { withFileTypes: true });
  return entries.map((entry) => Object.assign(entry, { parentPath, path: parentPath }));
}

/** The original ignores `recursive`, and its entries do not say which folder they are in. */
function readdirSync(path: string, options?: ReaddirOptions): unknown[] {
  if (!options?.recursive && !options?.withFileTypes) return original.readdirSync(path, options as undefined);
  const entries = entriesOf(path);
  if (options.recursive) {
    // The loop also reaches the entries that it adds.
    for (const entry of entries) {
      if (entry.isDirectory()) entries.push(...entriesOf(join(entry.parentPath, entry.name)));
    }
  }
  if (options.withFileTypes) return entries;
  return entries.map(({ parentPath, name }) => relative(path, join(parentPath, name)));
}

function readdir(path: string, options?: ReaddirOptions): Promise<unknown[]> {
  return Promise.resolve().then(() => readdirSync(path, options));
}

/** The original's errors lack the code `EEXIST`, which lock files depend on. */
function openSync(...values: Parameters<typeof fs.openSync>): number {
  try {
    return original.openSync(...values);
  } catch (error) {
    if (error instanceof Error && /exists/i.test(String(error))) Object.assign(error, { code: "EEXIST" });
    throw error;
  }
}

/** The original's file handle lacks the methods that are needed to write a file safely. */
async function open(path: string, flags = "r", mode?: number) {
  const isExclusive = String(flags).includes("x");
  if (isExclusive) fs.closeSync(openSync(path, flags, mode));
  const handle = await original.open(path, isExclusive ? flags.replace("x", "") : flags, mode);
  const writeFile = async (data: string): Promise<void> => {
    await handle.write(Buffer.from(data));
  };
  const sync = () => Promise.resolve(fs.fsyncSync(handle.fd));
  const stat = () => promises.stat(path);
  return Object.assign(handle, { writeFile, appendFile: writeFile, sync, datasync: sync, stat });
}

// Node's timers have `unref`, and Deno's global ones do not.
const { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate } = timers;
Object.assign(globalThis, { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate });
Object.assign(childProcess, { spawnSync, execFileSync, execSync });
Object.assign(fs, { readdirSync, openSync });
Object.assign(promises, { readdir, open });
Object.assign(fs.promises, { readdir, open });
