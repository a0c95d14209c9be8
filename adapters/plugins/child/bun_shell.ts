import { Buffer } from "node:buffer";
import { resolve } from "node:path";
import { isRecord } from "../../../core/base/is_record.ts";
import { shellQuote } from "../../../core/base/text.ts";
import { planBlock, requireInertArguments } from "../../../core/expand/plan_block.ts";
import { shellAssignment } from "../../../core/template/shell/assignment.ts";
import { scanShell } from "../../../core/template/shell/scan_shell.ts";
import { type PlaceholderMatch, valueOf } from "../../../core/template/syntax.ts";
import { definedVariables } from "../../../core/workspace/workspace.ts";
import { findShell } from "../../process/which.ts";
import { write } from "../../terminal/output.ts";

interface Settings {
  cwd?: string;
  env?: Record<string, string | undefined>;
  throws?: boolean;
  quiet?: boolean;
}

interface Output {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
  readonly exitCode: number;
  readonly text: () => string;
  readonly json: () => unknown;
}

class ShellError extends Error {}

/** Each value is data, in whatever quotes it stands, by the same means as a shell block's arguments. */
function scriptOf(strings: TemplateStringsArray, values: readonly unknown[]): string {
  const marks = new Map<number, PlaceholderMatch>();
  let source = "";
  for (const [index, text] of strings.raw.entries()) {
    source += text.replace(/\\(`|\$(?=\{))/g, "$1");
    for (const [position, value] of (index < values.length ? [values[index]].flat(Infinity) : []).entries()) {
      if (position) source += " ";
      if (value instanceof Uint8Array || value instanceof Response || value instanceof Blob) {
        throw new Error("redirecting to or from a buffer in Bun.$ is not available in slash");
      }
      const isRaw = isRecord(value) && typeof value.raw === "string";
      const placeholder = { kind: "placeholder", at: source.length, raw: "_", ...valueOf(String(value)) } as const;
      if (!isRaw) marks.set(source.length, { escaped: false, placeholder });
      source += isRaw ? value.raw : "_";
    }
  }
  const whole = { at: 0, raw: source };
  const planned = planBlock(scanShell(whole, whole, marks), { words: [], named: new Map() });
  requireInertArguments([planned]);
  const assignments = Object.entries(planned.variables).map(([name, value]) => shellAssignment(name, value));
  return [...assignments, planned.script].join("\n");
}

async function run(script: string, { cwd, env, throws = true, quiet }: Settings): Promise<Output> {
  const folder = resolve(cwd ?? ".");
  const child = new Deno.Command(findShell(), {
    cwd: folder,
    env: { PATH: Deno.env.get("PATH") ?? "", ...definedVariables(env), PWD: folder },
    clearEnv: env !== undefined,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // On stdin, since an argument is too small for a large value.
  new Response(`{ ${script}\n} </dev/null`).body!.pipeTo(child.stdin).catch(() => {});
  const { code, ...streams } = await child.output();
  const [stdout, stderr] = [Buffer.from(streams.stdout), Buffer.from(streams.stderr)];
  if (!quiet) write(Deno.stderr, Buffer.concat([stdout, stderr]));
  const output = {
    stdout,
    stderr,
    exitCode: code,
    text: () => stdout.toString(),
    json: () => JSON.parse(stdout.toString()),
  };
  if (code === 0 || !throws) return output;
  throw Object.assign(
    new ShellError(`Failed with exit code ${code}${quiet && stderr.length ? `: ${stderr.toString().trim()}` : ""}`),
    output,
  );
}

function configuring<T>(settings: Settings, self: () => T): object {
  const set = (change: Settings) => (Object.assign(settings, change), self());
  return {
    cwd: (cwd: string) => set({ cwd }),
    env: (env: Settings["env"]) => set({ env }),
    throws: (throws: boolean) => set({ throws }),
    nothrow: () => set({ throws: false }),
    quiet: (quiet = true) => set({ quiet }),
  };
}

/** Bun's `$`, on the system's shell. As there, a command starts when it is awaited. */
export function shell(): object {
  const defaults: Settings = {};
  const tag = (strings: TemplateStringsArray, ...values: unknown[]) => {
    const [script, settings] = [scriptOf(strings, values), { ...defaults }];
    let started: Promise<Output> | undefined;
    const start = () => started ??= run(script, settings);
    const quietly = () => (settings.quiet = true, start());
    const command: object = {
      ...configuring(settings, () => command),
      then: (...handlers: []) => start().then(...handlers),
      catch: (...handlers: []) => start().catch(...handlers),
      finally: (...handlers: []) => start().finally(...handlers),
      text: async () => (await quietly()).text(),
      json: async () => (await quietly()).json(),
      bytes: async () => new Uint8Array((await quietly()).stdout),
      arrayBuffer: async () => new Uint8Array((await quietly()).stdout).buffer,
      async *lines() {
        yield* (await quietly()).text().split("\n");
      },
    };
    return command;
  };
  return Object.assign(tag, configuring(defaults, () => tag), { escape: shellQuote, ShellError });
}
