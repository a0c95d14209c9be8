import {
  type CallToolRequestParams,
  type CallToolResult,
  type ListToolsResult,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { answer } from "../../adapters/answer.ts";
import { hostOfClient, type McpClientInfo } from "../../core/agents/mcp_prompts.ts";
import {
  contentOf,
  EXECUTE_TOOL,
  hasObjectOutput,
  offeredTools,
  originalToolName,
} from "../../core/agents/mcp_tools.ts";
import { EXIT, Failure, messageOf } from "../../core/base/failure.ts";
import { isRecord } from "../../core/base/is_record.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import { codeFilesOf } from "../../core/plugins/code_files.ts";
import { type Context, requireNoWarnings } from "../pipeline/context.ts";
import { executeScript, listToolsForModel, openTool } from "../pipeline/plugins/tools.ts";
import type { ChangeWatcher } from "./change_watcher.ts";

type ToolInput = Record<string, unknown>;

/** Answers `tools/list`. An agent is not handed back the tools of the packages that it has installed itself. */
export async function listTools(
  client: McpClientInfo,
  watcher: ChangeWatcher,
  context: Context,
): Promise<ListToolsResult> {
  await watcher.currentInventory(context);
  const tools = await listToolsForModel(context);
  const host = hostOfClient(client, HOSTS);
  const { files } = await answer(codeFilesOf(host ? [host] : [], context.workspace), context);
  const installed = new Set(files.filter(({ origin }) => origin?.kind === "plugin").map(({ source }) => source));
  return { tools: offeredTools(tools.filter(({ source }) => !installed.has(source))) };
}

async function runScript({ code }: ToolInput, context: Context): Promise<CallToolResult> {
  if (typeof code !== "string") throw new Failure('wrong input for execute: "code" must be text');
  return { content: contentOf(await executeScript(code, "client", context)) };
}

async function runTool(name: string, input: ToolInput, context: Context): Promise<CallToolResult> {
  const tool = await openTool(originalToolName(name), context).catch((error) => {
    const isUnknown = error instanceof Failure && error.status === EXIT.usage;
    throw isUnknown ? new ProtocolError(ProtocolErrorCode.InvalidParams, error.message) : error;
  });
  const result = await tool.call(input, "client");
  const content = contentOf(result);
  const { value, isRedacted } = result;
  return hasObjectOutput(tool) && isRecord(value) && !isRedacted ? { content, structuredContent: value } : { content };
}

/**
 * Answers `tools/call`. As MCP asks, an unknown tool is an error of the protocol, and any other failure is returned as a
 * result, so that the model can read it.
 */
export async function callTool(
  { name, arguments: input = {} }: CallToolRequestParams,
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
    if (error instanceof ProtocolError) throw error;
    return { content: [{ type: "text", text: messageOf(error) }], isError: true };
  }
}
