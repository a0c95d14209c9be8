import {
  type GetPromptResult,
  type ListPromptsResult,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { note } from "../../adapters/terminal/output.ts";
import {
  hostOfClient,
  inputOf,
  type McpClientInfo,
  promptArguments,
  rowsToOffer,
} from "../../core/agents/mcp_prompts.ts";
import { EXIT, Failure, messageOf } from "../../core/base/failure.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import { type Result, textOf } from "../../core/model/result.ts";
import { type Context, requireNoWarnings } from "../pipeline/context.ts";
import { listCommands } from "../pipeline/list_commands.ts";
import { openCommand } from "../pipeline/open_command.ts";
import { resolveCommand } from "../pipeline/resolve_command.ts";
import type { ChangeWatcher } from "./change_watcher.ts";

interface PromptRequest {
  readonly name: string;
  readonly arguments?: Record<string, string>;
}

/** Answers `prompts/list` with every command, its arguments declared in the way that suits the client. */
export async function listPrompts(
  client: McpClientInfo,
  watcher: ChangeWatcher,
  context: Context,
): Promise<ListPromptsResult> {
  const host = hostOfClient(client, HOSTS);
  const behaviour = host?.mcpClient;
  const refusal = behaviour?.refusesPrompts?.(client.version ?? "");
  if (refusal) {
    note(refusal);
    return { prompts: [] };
  }
  const inventory = await watcher.currentInventory(context);
  const rows = await listCommands(context, { code: inventory });
  const prompts = rowsToOffer(rows, host).map(({ name, description, hint }) => ({
    name,
    description: description ?? undefined,
    arguments: [...promptArguments(behaviour, hint)],
  }));
  return { prompts };
}

async function runCommand(request: PromptRequest, watcher: ChangeWatcher, context: Context): Promise<Result> {
  const commandLine = { name: request.name, input: inputOf(request.arguments ?? {}) };
  const resolved = await resolveCommand(commandLine, context, () => watcher.refreshCode());
  const call = await openCommand(resolved, context);
  const result = await call({ input: resolved.input, piped: null, agent: context.agent, model: context.model });
  requireNoWarnings(context);
  if (result.type === "output" && !result.success) throw new Failure(textOf(result));
  return result;
}

/** Answers `prompts/get` by running the command. */
export async function getPrompt(
  request: PromptRequest,
  watcher: ChangeWatcher,
  context: Context,
): Promise<GetPromptResult> {
  try {
    const result = await runCommand(request, watcher, context);
    const text = textOf(result);
    return {
      description: result.description ?? undefined,
      messages: text ? [{ role: "user", content: { type: "text", text } }] : [],
    };
  } catch (error) {
    const isUsageError = error instanceof Failure && error.status === EXIT.usage;
    const code = isUsageError ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
    throw new ProtocolError(code, messageOf(error));
  }
}
