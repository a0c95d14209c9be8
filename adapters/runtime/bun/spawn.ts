import { Buffer } from "node:buffer";
import { definedVariables } from "../../../core/workspace/workspace.ts";
import { which } from "../../process/which.ts";
import { bytesOf } from "./file.ts";

/** The numbers are the descriptors of stdout and stderr. */
const INHERITED_OUTPUTS: readonly unknown[] = ["inherit", 1, 2];
const SIGKILL_NUMBER = 9;

interface SpawnOptions {
  readonly cmd?: string[];
  readonly cwd?: string;
  readonly env?: Record<string, string | undefined>;
  readonly signal?: AbortSignal;
  readonly timeout?: number;
  readonly stdio?: readonly [unknown?, string?, string?];
  readonly stdin?: unknown;
  readonly stdout?: string;
  readonly stderr?: string;
}

/** The `stdin` of a subprocess, which Bun calls a `FileSink`. */
interface InputSink {
  write(data: string | Uint8Array): number;
  flush(): number;
  end(): Promise<void>;
}

/** Bun takes either `(command, options)` or one object with `cmd`, and the streams either by name or as `stdio`. */
function normalizeOptions(first: string[] | SpawnOptions, second: SpawnOptions, defaultStderr: string): SpawnOptions {
  const given = Array.isArray(first) ? { ...second, cmd: first } : first;
  const options = { stdin: given.stdio?.[0], stdout: given.stdio?.[1], stderr: given.stdio?.[2], ...given };
  // This process's own stdin is empty, or on Windows carries slash's messages, so it is never inherited.
  const hasInput = options.stdin && options.stdin !== "ignore" && options.stdin !== "inherit";
  return { ...options, stdin: hasInput ? options.stdin : null, stderr: options.stderr ?? defaultStderr };
}

function toDenoOutput(destination: unknown): "piped" | "inherit" | "null" {
  if (destination === "pipe") return "piped";
  if (destination === "ignore") return "null";
  if (INHERITED_OUTPUTS.includes(destination)) return "inherit";
  throw new Error("sending the output of Bun.spawn to a file or a buffer is not available in slash");
}

function toDenoCommand({ cmd, cwd, env, stdin, stdout, stderr }: SpawnOptions): Deno.Command {
  const [name = "", ...args] = cmd ?? [];
  const program = env && !name.includes("/") ? which(name, env.PATH) ?? name : name;
  return new Deno.Command(program, {
    args: args.map(String),
    cwd,
    env: definedVariables(env),
    clearEnv: env !== undefined,
    stdin: stdin ? "piped" : "null",
    stdout: toDenoOutput(stdout ?? "pipe"),
    stderr: toDenoOutput(stderr),
  });
}

function toDenoSignal(signal: unknown): Deno.Signal {
  if (signal === SIGKILL_NUMBER) return "SIGKILL";
  return typeof signal === "string" ? signal as Deno.Signal : "SIGTERM";
}

/** The stream is read ahead without limit, as in Bun, so that a program never waits for its output to be asked for. */
function toBunStream(source: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const stream = source.pipeThrough(new TransformStream({}, undefined, { highWaterMark: Infinity }));
  return Object.assign(stream, {
    text: () => new Response(stream).text(),
    json: () => new Response(stream).json(),
  });
}

/** Failures are ignored, since a program may end without reading its input. */
function createSink(stream: WritableStream<Uint8Array>): InputSink {
  const writer = stream.getWriter();
  return {
    write(data) {
      writer.write(Buffer.from(data as string)).catch(() => {});
      return data.length;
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
  bytesOf(stdin).then(sink.write).then(sink.end);
  return undefined;
}

/** `Bun.spawn`. */
export function spawn(first: string[] | SpawnOptions, second: SpawnOptions = {}): object {
  const options = normalizeOptions(first, second, "inherit");
  const { stdin, stdout = "pipe", stderr, signal, timeout } = options;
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
    kill(killSignal?: unknown): void {
      if (!subprocess.killed) child.kill(toDenoSignal(killSignal));
    },
    ref() {},
    unref() {},
  };
  if (signal?.aborted) subprocess.kill();
  signal?.addEventListener("abort", () => subprocess.kill());
  if (timeout) setTimeout(subprocess.kill, timeout);
  return subprocess;
}

/** `Bun.spawnSync`. */
export function spawnSync(first: string[] | SpawnOptions, second: SpawnOptions = {}): object {
  const options = normalizeOptions(first, second, "pipe");
  const command = toDenoCommand(options);
  if (options.stdin) throw new Error("Bun.spawnSync with stdin is not available in slash");
  if (options.timeout) throw new Error("Bun.spawnSync with a timeout is not available in slash");
  const output = command.outputSync();
  return {
    stdout: (options.stdout ?? "pipe") === "pipe" ? Buffer.from(output.stdout) : undefined,
    stderr: options.stderr === "pipe" ? Buffer.from(output.stderr) : undefined,
    exitCode: output.code,
    success: output.success,
  };
}
