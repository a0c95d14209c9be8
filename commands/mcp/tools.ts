import type { CallToolResult, ListToolsResult } from "@modelcontextprotocol/server";
import { EXECUTE_TOOL, hasObjectOutput, offeredTools, originalToolName } from "../../core/agents/mcp_tools.ts";
import { Failure, messageOf } from "../../core/base/failure.ts";
import { isRecord } from "../../core/base/is_record.ts";
import { type Context, requireNoWarnings } from "../pipeline/context.ts";
import { executeScript, openTool } from "../pipeline/plugins/tools.ts";
import type { ChangeWatcher } from "./change_watcher.ts";

type ToolInput = Record<string, unknown>;

function textResult(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}

/** Answers `tools/list`. */
export async function listTools(watcher: ChangeWatcher, context: Context): Promise<ListToolsResult> {
  const { tools } = await watcher.currentInventory(context);
  return { tools: offeredTools(tools) };
}

async function runScript({ code }: ToolInput, context: Context): Promise<CallToolResult> {
  if (typeof code !== "string") throw new Failure('wrong input for execute: "code" must be text');
  const { text } = await executeScript(code, "client", context);
  return textResult(text);
}

async function runTool(name: string, input: ToolInput, context: Context): Promise<CallToolResult> {
  const tool = await openTool(originalToolName(name), context);
  const { text, value } = await tool.call(input, "client");
  if (hasObjectOutput(tool) && isRecord(value)) return { ...textResult(text), structuredContent: value };
  return textResult(text);
}

/** Answers `tools/call`. A failure is returned as a result, as MCP asks, so that the model can read it. */
export async function callTool(
  { name, arguments: input = {} }: { name: string; arguments?: ToolInput },
  watcher: ChangeWatcher,
  context: Context,
): Promise<CallToolResult> {
  try {
    if (context.dryRun) throw new Failure("no tool runs under --dry-run");
    await watcher.refreshCode();
    const result = name === EXECUTE_TOOL ? await runScript(input, context) : await runTool(name, input, context);
    requireNoWarnings(context);
    return result;
  } catch (error) {
    return { ...textResult(messageOf(error)), isError: true };
  }
}
