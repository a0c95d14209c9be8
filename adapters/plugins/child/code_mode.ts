import { Failure, messageOf } from "../../../core/base/failure.ts";
import { requireWithinLimit } from "../../../core/expand/render.ts";
import type { ToolResult } from "../../../core/model/plugin_protocol.ts";
import { scriptBody } from "../../../core/plugins/script.ts";
import { runTool } from "./call_tool.ts";
import { type Registry, toolsOf, type ToolTurn } from "./registry.ts";
import { sandbox } from "./sandbox.ts";

type FromScript = { id: number; path: string[]; input: string } | { log: string } | { result: string } | {
  error: string;
};

/** Runs a script in a worker that has no permission at all, and serves its calls of tools. */
export async function execute(script: string, registry: Registry, turn: ToolTurn): Promise<ToolResult> {
  const body = scriptBody(script);
  // A tool in a namespace also answers to the name that it is listed by.
  const tools = [...toolsOf(registry).values()].map(({ value }) => value).filter(({ codemode }) => codemode)
    .flatMap((tool) => tool.path.length > 1 ? [tool, { ...tool, path: [tool.name] }] : [tool]);
  const options = { type: "module", deno: { permissions: "none" } } as WorkerOptions;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(`(${sandbox})()`)}`, options);

  const running = new Set<Promise<unknown>>();

  async function call(path: string[], input: string): Promise<unknown> {
    const tool = tools.find((tool) => tool.path.join(".") === path.join("."));
    if (!tool) throw new Error(`unknown tool "${path.join(".")}"`);
    const run = runTool(tool, JSON.parse(input), turn);
    running.add(run);
    const { value } = await run.finally(() => running.delete(run));
    return JSON.parse(JSON.stringify(value ?? null));
  }

  async function stop(): Promise<void> {
    worker.terminate();
    // slash watches a cancelled call for loops until it ends, and the script's tools are a part of it.
    if (turn.signal.aborted) await Promise.allSettled(running);
  }

  const json = await new Promise<string>((resolve, reject) => {
    const fail = (reason: string) => reject(new Failure(`the script failed: ${reason}`));
    turn.signal.addEventListener("abort", () => fail("it was cancelled"));
    worker.onerror = (event) => (event.preventDefault(), fail(event.message));
    worker.onmessage = async ({ data }: MessageEvent<FromScript>) => {
      if ("log" in data) return turn.progress({ kind: "note", text: data.log });
      if (!("id" in data)) return "result" in data ? resolve(data.result) : fail(data.error);
      const reply = await call(data.path, data.input).then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      );
      worker.postMessage({ id: data.id, ...reply });
    };
    worker.postMessage({ body, paths: tools.map(({ path }) => path) });
  }).finally(stop);
  const value: unknown = JSON.parse(json);
  const text = typeof value === "string" ? value : json;
  requireWithinLimit([text]);
  return { text, value };
}
