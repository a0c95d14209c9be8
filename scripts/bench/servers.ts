// What hyperfine cannot time: a running server, and an agent up to the moment that it sends its prompt.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { type AgentId, programOf } from "../../tests/hosts/install.ts";
import { startMockModel } from "../../tests/hosts/mock_model.ts";
import { offlineSettings } from "../../tests/hosts/offline_settings.ts";
import { type Measured, median, memoryOf } from "./measure.ts";
import type { Workload } from "./workloads.ts";

export interface Served {
  readonly perSecond: number;
  /** MiB after each 10,000 prompts, from the first 10,000 on. */
  readonly mebibytes: readonly number[];
}

/** Asks one `slash mcp` for prompts, one after another. */
export async function measureMcp(slash: string, { root, env }: Workload): Promise<Served> {
  const transport = new StdioClientTransport({ command: slash, args: ["mcp"], cwd: root, env });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  const start = performance.now();
  const mebibytes: number[] = [];
  for (let count = 1; count <= 30_000; count++) {
    await client.getPrompt({ name: "task-1", arguments: { arguments: "auth" } });
    if (count % 10_000 === 0) mebibytes.push(memoryOf(transport.pid!, "VmRSS"));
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
  const results: Measured[] = [];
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
