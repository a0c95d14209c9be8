// What hyperfine cannot time: the picker, a running server, and an agent up to the moment that it sends its prompt.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { shellQuote } from "../../core/base/text.ts";
import { type AgentId, programOf } from "../../tests/hosts/install.ts";
import { startMockModel } from "../../tests/hosts/mock_model.ts";
import { offlineSettings } from "../../tests/hosts/offline_settings.ts";
import { type Case, type Measured, median, memoryOf } from "./measure.ts";
import type { Workload } from "./workloads.ts";

export interface Served {
  readonly perSecond: number;
  /** MiB after each 10,000 prompts, from the first 10,000 on. */
  readonly mebibytes: readonly number[];
}

/** Printed in the terminal just before slash starts, so that the time to open the terminal does not count. */
const STARTING = "starting";
const CTRL_C = Uint8Array.of(3);

/** Starts a case in a pseudo-terminal, and gives the milliseconds until its output is on the screen. */
export async function timeFirstFrame({ argv, root, env, prints }: Case): Promise<number> {
  const line = `stty rows 40 columns 120; echo ${STARTING}; exec ${argv.map(shellQuote).join(" ")}`;
  const terminal = new Deno.Command("script", {
    args: ["--quiet", "--command", line, "/dev/null"],
    cwd: root,
    env: { ...env, TERM: "xterm-256color" },
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    signal: AbortSignal.timeout(60_000),
  }).spawn();
  const keyboard = terminal.stdin.getWriter();
  let screen = "";
  let start: number | undefined;
  let milliseconds: number | undefined;
  for await (const text of terminal.stdout.pipeThrough(new TextDecoderStream())) {
    screen += text;
    if (screen.includes(STARTING)) start ??= performance.now();
    if (milliseconds !== undefined || !prints.test(screen)) continue;
    milliseconds = performance.now() - start!;
    await keyboard.write(CTRL_C);
  }
  await terminal.status;
  if (milliseconds === undefined) throw new Error(`the terminal never showed ${prints}:\n${screen}`);
  return milliseconds;
}

async function connect(slash: string, { root, env }: Workload): Promise<{ client: Client; pid: number }> {
  const transport = new StdioClientTransport({ command: slash, args: ["mcp"], cwd: root, env });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  return { client, pid: transport.pid! };
}

/** The milliseconds from the start of `slash mcp` until a client has its prompts. */
export async function timeFirstPromptList(each: Case): Promise<number> {
  const start = performance.now();
  const { client } = await connect(each.argv[0]!, each);
  const { prompts } = await client.listPrompts();
  const milliseconds = performance.now() - start;
  await client.close();
  const names = prompts.map(({ name }) => name).join("\n");
  if (!each.prints.test(names)) throw new Error(`slash mcp did not list ${each.prints}`);
  return milliseconds;
}

/** Asks one `slash mcp` for prompts, one after another. */
export async function measureMcp(slash: string, workload: Workload): Promise<Served> {
  const { client, pid } = await connect(slash, workload);
  const start = performance.now();
  const mebibytes: number[] = [];
  for (let count = 1; count <= 30_000; count++) {
    const { messages } = await client.getPrompt({ name: "task-1", arguments: { arguments: "auth" } });
    if (!JSON.stringify(messages).includes("Review auth.")) throw new Error("slash mcp gave the wrong prompt");
    if (count % 10_000 === 0) mebibytes.push(memoryOf(pid, "VmRSS"));
  }
  const perSecond = 30_000 / (performance.now() - start) * 1000;
  await client.close();
  return { perSecond, mebibytes };
}

/** An agent that runs a command, from its start until a mock model has the prompt. The first run is not counted. */
export async function measureAgent(
  id: AgentId,
  args: string[],
  { root, env }: Workload,
  runs: number,
): Promise<Measured> {
  const results: Required<Measured>[] = [];
  let start = 0;
  let pid = 0;
  const model = startMockModel(({ at }) =>
    results.push({ milliseconds: at - start, mebibytes: memoryOf(pid, "VmHWM") })
  );
  for (let run = 0; run <= runs; run++) {
    start = performance.now();
    const child = new Deno.Command(programOf(id), {
      args,
      cwd: root,
      clearEnv: true,
      stdin: "null",
      stdout: "null",
      stderr: "null",
      env: { ...env, ...offlineSettings(id, model.url).env },
    }).spawn();
    pid = child.pid;
    await child.status;
  }
  await model.close();
  if (results.length !== runs + 1) throw new Error(`${id} did not send its prompt`);
  const middle = (key: keyof Measured) => median(results.slice(1).map((result) => result[key]));
  return { milliseconds: middle("milliseconds"), mebibytes: middle("mebibytes") };
}
