import { Buffer } from "node:buffer";
import { createRequire } from "node:module";
import { definedVariables } from "../../../core/workspace/workspace.ts";
import { exactCommand } from "../../process/exact_command.ts";
import { IS_WINDOWS, which } from "../../process/which.ts";
import { bytesOf, bytesOfValue } from "./file.ts";
import { refuse, refuseMembers, refuseOptions } from "./refuse.ts";

/** The numbers are the descriptors of stdout and stderr. */
const INHERITED_OUTPUTS: readonly unknown[] = ["inherit", 1, 2];
const MISSING_OPTIONS = [
  "argv0",
  "cgroup",
  "detached",
  "gid",
  "ipc",
  "maxBuffer",
  "onDisconnect",
  "terminal",
  "uid",
  "windowsVerbatimArguments",
];
const MISSING_MEMBERS = ["resourceUsage", "send", "disconnect", "stdio", "readable", "writable", "terminal"];

interface SpawnOptions {
  readonly cmd?: string[];
  readonly cwd?: string;
  readonly env?: Record<string, string | undefined>;
  readonly signal?: AbortSignal;
  readonly timeout?: number;
  readonly killSignal?: string | number;
  readonly onExit?: (subprocess: object, exitCode: number | null, signalCode: string | null, error: undefined) => void;
  readonly stdio?: readonly unknown[];
  readonly stdin?: unknown;
  readonly stdout?: unknown;
  readonly stderr?: unknown;
}

/** The `stdin` of a subprocess, which Bun calls a `FileSink`. */
interface InputSink {
  write(data: unknown): number;
  flush(): number;
  end(): Promise<void>;
}

/** Bun takes either `(command, options)` or one object with `cmd`, and the streams either by name or as `stdio`. */
function normalizeOptions(first: string[] | SpawnOptions, second: SpawnOptions, defaultStderr: string): SpawnOptions {
  const given = Array.isArray(first) ? { ...second, cmd: first } : first;
  refuseOptions(given, "Bun.spawn", MISSING_OPTIONS);
  const streams: readonly unknown[] = given.stdio ?? [given.stdin, given.stdout, given.stderr];
  const [stdin, stdout = "pipe", stderr = defaultStderr, ...further] = streams;
  if (further.length) refuse("a fourth stream in Bun.spawn");
  // This process's own stdin is empty, or on Windows carries slash's messages, so it is never inherited.
  const hasInput = stdin && stdin !== "ignore" && stdin !== "inherit";
  if (hasInput && typeof stdin === "number") refuse("a file descriptor as the stdin of Bun.spawn");
  if (hasInput && typeof stdin === "string" && stdin !== "pipe") {
    throw new TypeError('the stdin of Bun.spawn must be "pipe", "inherit", "ignore", or data such as a Blob');
  }
  given.signal?.throwIfAborted();
  return { ...given, stdin: hasInput ? stdin : null, stdout, stderr };
}

function toDenoOutput(destination: unknown): "piped" | "inherit" | "null" {
  if (destination === "pipe") return "piped";
  if (destination === "ignore" || destination === null) return "null";
  if (INHERITED_OUTPUTS.includes(destination)) return "inherit";
  return refuse("sending the output of Bun.spawn to a file or a buffer");
}

/** Whether a program is given by a path, and so is not looked for on `PATH`. */
export function hasFolder(program: string): boolean {
  return program.includes("/") || (IS_WINDOWS && program.includes("\\"));
}

function findProgram(name: string, env: SpawnOptions["env"]): string {
  if (hasFolder(name)) return name;
  if (!IS_WINDOWS) return env ? which(name, env.PATH) ?? name : name;
  // Given a bare name, Deno could take a program from the current folder.
  const path = which(name, env?.PATH ?? env?.Path);
  if (!path) throw Object.assign(new Error(`${name} is not installed, or not on PATH`), { code: "ENOENT" });
  return path;
}

function toDenoCommand({ cmd, cwd, env, stdin, stdout, stderr }: SpawnOptions): Deno.Command {
  const [name = "", ...args] = cmd ?? [];
  return exactCommand(findProgram(name, env), {
    args: args.map(String),
    cwd,
    env: Object.fromEntries(Object.entries(definedVariables(env)).map(([name, value]) => [name, String(value)])),
    clearEnv: env !== undefined,
    stdin: stdin ? "piped" : "null",
    stdout: toDenoOutput(stdout),
    stderr: toDenoOutput(stderr),
  });
}

function toDenoSignal(signal: string | number): Deno.Signal {
  if (typeof signal === "string") return signal as Deno.Signal;
  // The numbers differ from system to system, and few calls need this module.
  const { constants }: typeof import("node:os") = createRequire(Deno.execPath())("node:os");
  const [name] = Object.entries(constants.signals).find(([, number]) => number === signal) ?? [];
  if (!name) throw new TypeError(`${signal} is not the number of a signal`);
  return name as Deno.Signal;
}

/** The stream is read ahead without limit, as in Bun, so that a program never waits for its output to be asked for. */
function toBunStream(source: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const stream = source.pipeThrough(new TransformStream({}, undefined, { highWaterMark: Infinity }));
  return Object.assign(stream, {
    text: () => new Response(stream).text(),
    json: () => new Response(stream).json(),
    bytes: () => bytesOf(stream),
    blob: () => new Response(stream).blob(),
  });
}

/** Failures are ignored, since a program may end without reading its input. */
function createSink(stream: WritableStream<Uint8Array>): InputSink {
  const writer = stream.getWriter();
  return {
    write(data) {
      // The caller may fill its buffer again before the bytes are sent, so they are copied.
      const bytes = new Uint8Array(bytesOfValue(data));
      writer.write(bytes).catch(() => {});
      return bytes.length;
    },
    flush: () => 0,
    end: () => writer.close().catch(() => {}),
  };
}

/** Returns a sink if `stdin` is "pipe". If it is data, that is sent to the program. */
function connectInput(child: Deno.ChildProcess, stdin: unknown): InputSink | undefined {
  if (!stdin) return undefined;
  const sink = createSink(child.stdin);
  if (stdin === "pipe") return sink;
  // As in Bun, a file that cannot be read gives no input.
  Promise.resolve(bytesOf(stdin)).then(sink.write).then(sink.end, sink.end);
  return undefined;
}

/** `Bun.spawn`. */
export function spawn(first: string[] | SpawnOptions, second: SpawnOptions = {}): object {
  const options = normalizeOptions(first, second, "inherit");
  const { stdin, stdout, stderr, signal, timeout, killSignal, onExit } = options;
  const child = toDenoCommand(options).spawn();
  const subprocess = {
    pid: child.pid,
    stdin: connectInput(child, stdin),
    stdout: stdout === "pipe" ? toBunStream(child.stdout) : undefined,
    stderr: stderr === "pipe" ? toBunStream(child.stderr) : undefined,
    exitCode: null as number | null,
    signalCode: null as string | null,
    killed: false,
    exited: child.status.then((status): number => {
      subprocess.exitCode = status.signal ? null : status.code;
      subprocess.signalCode = status.signal;
      subprocess.killed = true;
      return status.code;
    }),
    kill(sent?: string | number): void {
      // The signal 0 only asks whether the program is there.
      if (!subprocess.killed && sent !== 0) child.kill(toDenoSignal(sent ?? "SIGTERM"));
    },
    ref() {},
    unref() {},
  };
  const stop = () => subprocess.kill(killSignal);
  signal?.addEventListener("abort", stop);
  if (timeout) setTimeout(stop, timeout);
  if (onExit) subprocess.exited.then(() => onExit(subprocess, subprocess.exitCode, subprocess.signalCode, undefined));
  return refuseMembers(subprocess, "Bun.spawn()", MISSING_MEMBERS);
}

/** `Bun.spawnSync`. */
export function spawnSync(first: string[] | SpawnOptions, second: SpawnOptions = {}): object {
  const options = normalizeOptions(first, second, "pipe");
  const command = toDenoCommand(options);
  if (options.stdin) refuse("Bun.spawnSync with stdin");
  if (options.timeout) refuse("Bun.spawnSync with a timeout");
  refuseOptions(options, "Bun.spawnSync", ["onExit", "signal"]);
  const output = command.outputSync();
  const result = {
    stdout: options.stdout === "pipe" ? Buffer.from(output.stdout) : undefined,
    stderr: options.stderr === "pipe" ? Buffer.from(output.stderr) : undefined,
    exitCode: output.signal ? null : output.code,
    signalCode: output.signal ?? undefined,
    success: output.success,
  };
  return refuseMembers(result, "Bun.spawnSync()", ["pid", "resourceUsage"]);
}
