import { Failure, messageOf } from "../../../core/base/failure.ts";
import { requireWithinLimit } from "../../../core/expand/render.ts";
import type { ToolFile, ToolResult } from "../../../core/model/code/tool_call.ts";
import { scriptBody } from "../../../core/plugins/script.ts";
import type { Registered } from "../registrations.ts";
import type { Owner, Registry, Tool, ToolCallControls } from "../registry.ts";
import { requireAllowed, runTool } from "../run_tool.ts";
import { copyAsJson } from "../user_values.ts";
import {
  type MessageFromWorker,
  type ToolPath,
  type ToolReply,
  type ToolRequest,
  WORKER_SOURCE,
} from "./worker_source.ts";

/** The tools that one script may call, and those of its calls that have not ended. */
class ScriptTools {
  /** The files that the tools have returned. A script cannot see them, so they go with its result. */
  readonly files: ToolFile[] = [];
  readonly #tools: Registered<Owner, Tool>[] = [];
  readonly #running = new Set<Promise<ToolResult>>();

  constructor(registry: Registry, private readonly turn: ToolCallControls) {
    for (const { owner, value: tool } of registry.tools().values()) {
      if (!tool.codemode) continue;
      this.#tools.push({ owner, value: tool });
      // A tool in a namespace also answers to the name that it is listed by: `tools.stock_count`.
      if (tool.path.length > 1) this.#tools.push({ owner, value: { ...tool, path: [tool.name] } });
    }
  }

  /** A tool that is withheld from a model is not listed in its script. A call of it is still told the reason. */
  async paths(): Promise<ToolPath[]> {
    const { caller, ruleLists } = this.turn;
    const paths = [];
    for (const { value: tool } of this.#tools) {
      paths.push({ keys: tool.path, isListed: caller === "user" || !await tool.refusal(ruleLists) });
    }
    return paths;
  }

  async reply({ id, path, input }: ToolRequest): Promise<ToolReply> {
    try {
      return { id, value: await this.#call(path.join("."), input) };
    } catch (error) {
      return { id, error: messageOf(error) };
    }
  }

  async waitForRunningCalls(): Promise<void> {
    await Promise.allSettled(this.#running);
  }

  async #call(dottedPath: string, inputJson: string): Promise<unknown> {
    const found = this.#tools.find(({ value }) => value.path.join(".") === dottedPath);
    if (!found) throw new Error(`unknown tool "${dottedPath}"`);
    const { owner, value: tool } = found;
    const call = requireAllowed(owner, tool, this.turn).then(() => runTool(tool, JSON.parse(inputJson), this.turn));
    this.#running.add(call);
    const result = await call.finally(() => this.#running.delete(call));
    this.files.push(...result.files ?? []);
    return copyAsJson(result.value);
  }
}

/** Sends the script to the worker and answers its calls of tools. Resolves to the script's result as JSON. */
function serveWorker(worker: Worker, body: string, tools: ScriptTools, turn: ToolCallControls): Promise<string> {
  return new Promise((resolve, reject) => {
    const fail = (reason: string) => reject(new Failure(`the script failed: ${reason}`));
    turn.signal.addEventListener("abort", () => fail("it was cancelled"));
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message);
    };
    worker.onmessage = async ({ data: message }: MessageEvent<MessageFromWorker>) => {
      if ("log" in message) turn.progress({ kind: "note", text: message.log });
      else if ("id" in message) worker.postMessage(await tools.reply(message));
      else if ("result" in message) resolve(message.result);
      else fail(message.error);
    };
    tools.paths().then((paths) => worker.postMessage({ body, paths }), reject);
  });
}

/** Runs a Code Mode script in a worker that has no permission at all. */
export async function runScript(script: string, registry: Registry, turn: ToolCallControls): Promise<ToolResult> {
  const body = scriptBody(script);
  const tools = new ScriptTools(registry, { ...turn, isFromScript: true });
  const options = { type: "module", deno: { permissions: "none" } } as WorkerOptions;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(WORKER_SOURCE)}`, options);
  let json: string;
  try {
    json = await serveWorker(worker, body, tools, turn);
  } finally {
    worker.terminate();
    // Until a cancelled call ends, slash watches it for an endless loop. The loop could be in one of the script's tools.
    if (turn.signal.aborted) await tools.waitForRunningCalls();
  }
  const value: unknown = JSON.parse(json);
  const text = typeof value === "string" ? value : json;
  requireWithinLimit([text, ...tools.files.map(({ url }) => url)]);
  return { text, value, files: tools.files };
}
