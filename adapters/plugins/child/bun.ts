import { Buffer } from "node:buffer";
import { dirname } from "node:path";
import process from "node:process";
import { definedVariables } from "../../../core/workspace/workspace.ts";
import { inspectPath } from "../../fs/files.ts";
import { delay } from "../../process/time.ts";
import { which } from "../../process/which.ts";
import { shell } from "./bun_shell.ts";

type Path = string | URL;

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

class BunFile {
  constructor(readonly name: Path) {}
  get size(): number {
    return inspectPath(String(this.name)) ? Deno.statSync(this.name).size : 0;
  }
  get lastModified(): number {
    return Deno.statSync(this.name).mtime?.getTime() ?? 0;
  }
  exists = (): Promise<boolean> => Deno.stat(this.name).then(({ isDirectory }) => !isDirectory, () => false);
  bytes = (): Promise<Uint8Array> => Deno.readFile(this.name);
  arrayBuffer = async (): Promise<ArrayBufferLike> => (await this.bytes()).buffer;
  text = async (): Promise<string> => new TextDecoder().decode(await this.bytes());
  json = async (): Promise<unknown> => JSON.parse(await this.text());
  stream = (): ReadableStream => Deno.openSync(this.name).readable;
  stat = (): Promise<unknown> => import("node:fs/promises").then(({ stat }) => stat(this.name));
  write = (data: unknown): Promise<number> => write(this, data);
  delete = (): Promise<void> => Deno.remove(this.name);
  unlink = this.delete;
  toString = (): string => String(this.name);
}

async function bytesOf(data: unknown): Promise<Uint8Array> {
  if (data instanceof BunFile) return await data.bytes();
  return new Uint8Array(await (data instanceof Response ? data : new Response(data as BodyInit)).arrayBuffer());
}

async function write(target: Path | BunFile, data: unknown): Promise<number> {
  const [path, bytes] = [target instanceof BunFile ? target.name : target, await bytesOf(data)];
  await Deno.mkdir(typeof path === "string" ? dirname(path) : new URL(".", path), { recursive: true });
  await Deno.writeFile(path, bytes);
  return bytes.length;
}

function outputOf(wanted: unknown): "piped" | "inherit" | "null" {
  if (wanted === "pipe") return "piped";
  if (wanted === "ignore") return "null";
  if (wanted === "inherit" || wanted === 1 || wanted === 2) return "inherit";
  throw new Error("sending the output of Bun.spawn to a file or a buffer is not available in slash");
}

function commandOf(first: string[] | SpawnOptions, second: SpawnOptions, stderr: string): [Deno.Command, SpawnOptions] {
  const given = Array.isArray(first) ? { ...second, cmd: first } : first;
  const options = { stdin: given.stdio?.[0], stdout: given.stdio?.[1], stderr: given.stdio?.[2], ...given };
  const [program = "", ...args] = options.cmd ?? [];
  // The process's own stdin is empty, or on Windows carries slash's messages, so it is never inherited.
  const hasInput = options.stdin && options.stdin !== "ignore" && options.stdin !== "inherit";
  const command = new Deno.Command(
    options.env && !program.includes("/") ? which(program, options.env.PATH) ?? program : program,
    {
      args: args.map(String),
      cwd: options.cwd,
      env: definedVariables(options.env),
      clearEnv: options.env !== undefined,
      stdin: hasInput ? "piped" : "null",
      stdout: outputOf(options.stdout ?? "pipe"),
      stderr: outputOf(options.stderr ?? stderr),
    },
  );
  return [command, { ...options, stdin: hasInput ? options.stdin : null, stderr: options.stderr ?? stderr }];
}

/** Read ahead without limit, as in Bun, so that a program never waits for its output to be asked for. */
function readable(source: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const stream = source.pipeThrough(new TransformStream({}, undefined, { highWaterMark: Infinity }));
  const response = () => new Response(stream);
  return Object.assign(stream, { text: () => response().text(), json: () => response().json() });
}

function spawn(first: string[] | SpawnOptions, second: SpawnOptions = {}): object {
  const [command, { stdin, stdout = "pipe", stderr, signal, timeout }] = commandOf(first, second, "inherit");
  const child = command.spawn();
  const writer = stdin ? child.stdin.getWriter() : null;
  const input = {
    write: (data: string | Uint8Array) => (writer!.write(Buffer.from(data as string)).catch(() => {}), data.length),
    flush: () => 0,
    end: () => writer!.close().catch(() => {}),
  };
  if (writer && stdin !== "pipe") bytesOf(stdin).then(input.write).then(input.end);
  const subprocess = {
    pid: child.pid,
    stdin: stdin === "pipe" ? input : undefined,
    stdout: stdout === "pipe" ? readable(child.stdout) : undefined,
    stderr: stderr === "pipe" ? readable(child.stderr) : undefined,
    exitCode: null as number | null,
    signalCode: null as string | null,
    killed: false,
    exited: child.status.then(({ code, signal }): number => {
      Object.assign(subprocess, { exitCode: signal ? null : code, signalCode: signal, killed: true });
      return code;
    }),
    kill: (how?: unknown): void => {
      if (!subprocess.killed) {
        child.kill(how === 9 ? "SIGKILL" : typeof how === "string" ? how as Deno.Signal : "SIGTERM");
      }
    },
    ref() {},
    unref() {},
  };
  if (signal?.aborted) subprocess.kill();
  signal?.addEventListener("abort", () => subprocess.kill());
  if (timeout) setTimeout(subprocess.kill, timeout);
  return subprocess;
}

function spawnSync(first: string[] | SpawnOptions, second: SpawnOptions = {}): object {
  const [command, options] = commandOf(first, second, "pipe");
  if (options.stdin) throw new Error("Bun.spawnSync with stdin is not available in slash");
  if (options.timeout) throw new Error("Bun.spawnSync with a timeout is not available in slash");
  const output = command.outputSync();
  const [stdout, stderr] = (["stdout", "stderr"] as const).map((name) =>
    (options[name] ?? "pipe") === "pipe" ? Buffer.from(output[name]) : undefined
  );
  return { stdout, stderr, exitCode: output.code, success: output.success };
}

const PROVIDED = {
  $: shell(),
  file: (path: Path) => new BunFile(path),
  write,
  spawn,
  spawnSync,
  which: (program: string) => which(program),
  sleep: delay,
  env: process.env,
  readableStreamToText: (stream: ReadableStream) => new Response(stream).text(),
};

/** The part of Bun that tools lean on. Any other part is an error, when used, that names it. */
export const Bun: object = new Proxy(PROVIDED, {
  get(provided, key) {
    if (key in provided || typeof key === "symbol" || /^(then|default|__esModule|toJSON|version)$/.test(key)) {
      return Reflect.get(provided, key);
    }
    const refuse = (): never => {
      throw new Error(`Bun.${key} is not available in slash`);
    };
    return new Proxy(function () {}, { apply: refuse, construct: refuse, get: refuse });
  },
});

export function installBun(): void {
  Object.assign(globalThis, { Bun });
}
