import { Buffer } from "node:buffer";
import { resolve } from "node:path";
import { shellQuote } from "../../../core/base/text.ts";
import { definedVariables } from "../../../core/workspace/workspace.ts";
import { findShell } from "../../process/which.ts";
import { write } from "../../terminal/output.ts";
import { refuseMembers } from "./refuse.ts";
import { shellScriptOf } from "./shell_script.ts";

interface ShellSettings {
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** Whether an exit code other than 0 is an error. */
  throws?: boolean;
  /** Whether the output is kept off slash's stderr. */
  quiet?: boolean;
}

type Encoding = Parameters<Buffer["toString"]>[0];

interface ShellOutput {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
  readonly exitCode: number;
  readonly text: (encoding?: Encoding) => string;
  readonly json: () => unknown;
  readonly bytes: () => Uint8Array;
  readonly arrayBuffer: () => ArrayBufferLike;
  readonly blob: () => Blob;
}

class ShellError extends Error {
  override name = "ShellError";
}

async function runInShell(script: string, { cwd, env }: ShellSettings): Promise<ShellOutput> {
  const folder = resolve(cwd ?? ".");
  // The error of starting the shell would not say that the folder is what is missing.
  Deno.statSync(folder);
  const child = new Deno.Command(findShell(), {
    cwd: folder,
    env: { PATH: Deno.env.get("PATH") ?? "", ...definedVariables(env), PWD: folder },
    clearEnv: env !== undefined,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // The script is sent on stdin, because an argument is too small for a large value.
  new Response(`{ ${script}\n} </dev/null`).body!.pipeTo(child.stdin).catch(() => {});
  const output = await child.output();
  const stdout = Buffer.from(output.stdout);
  return {
    stdout,
    stderr: Buffer.from(output.stderr),
    exitCode: output.code,
    text: (encoding) => stdout.toString(encoding),
    json: () => JSON.parse(stdout.toString()),
    bytes: () => new Uint8Array(stdout),
    arrayBuffer: () => new Uint8Array(stdout).buffer,
    blob: () => new Blob([new Uint8Array(stdout)]),
  };
}

async function runAndReport(script: string, settings: ShellSettings): Promise<ShellOutput> {
  const { throws = true, quiet } = settings;
  const output = await runInShell(script, settings);
  if (!quiet) write(Deno.stderr, Buffer.concat([output.stdout, output.stderr]));
  if (output.exitCode === 0 || !throws) return output;
  // The user has not seen what a quiet command wrote, so the error says it.
  const reason = quiet && output.stderr.length > 0 ? `: ${output.stderr.toString().trim()}` : "";
  throw Object.assign(new ShellError(`Failed with exit code ${output.exitCode}${reason}`), output);
}

/** The methods that change `settings`. Each returns `getSelf()`, so that calls can be chained. */
function settingMethods(settings: ShellSettings, getSelf: () => object): object {
  function set(change: ShellSettings): object {
    Object.assign(settings, change);
    return getSelf();
  }
  return {
    cwd: (cwd: string) => set({ cwd }),
    env: (env: ShellSettings["env"]) => set({ env }),
    throws: (throws: boolean) => set({ throws }),
    nothrow: () => set({ throws: false }),
    quiet: (quiet = true) => set({ quiet }),
  };
}

/** As in Bun, the command starts when it is first awaited, so its settings can be changed until then. */
function createCommand(script: string, settings: ShellSettings): object {
  let running: Promise<ShellOutput> | undefined;

  function start(): Promise<ShellOutput> {
    running ??= runAndReport(script, settings);
    return running;
  }

  function startQuietly(): Promise<ShellOutput> {
    settings.quiet = true;
    return start();
  }

  const command: object = {
    ...settingMethods(settings, () => command),
    then: (...handlers: []) => start().then(...handlers),
    catch: (...handlers: []) => start().catch(...handlers),
    finally: (...handlers: []) => start().finally(...handlers),
    text: async (encoding?: Encoding) => (await startQuietly()).text(encoding),
    json: async () => (await startQuietly()).json(),
    bytes: async () => (await startQuietly()).bytes(),
    arrayBuffer: async () => (await startQuietly()).arrayBuffer(),
    blob: async () => (await startQuietly()).blob(),
    async *lines() {
      const output = await startQuietly();
      yield* output.text().split("\n");
    },
  };
  Object.setPrototypeOf(command, Promise.prototype);
  return refuseMembers(command, "Bun.$``", ["run", "stdin"]);
}

/** Makes a `$` like Bun's, with default settings of its own. Its commands run in the system's shell. */
export function createShell(): object {
  const defaults: ShellSettings = {};
  const tag = (strings: TemplateStringsArray, ...values: unknown[]) =>
    createCommand(shellScriptOf(strings, values), { ...defaults });
  refuseMembers(tag, "Bun.$", ["braces", "Shell", "ShellPromise"]);
  return Object.assign(tag, settingMethods(defaults, () => tag), { escape: shellQuote, ShellError });
}
