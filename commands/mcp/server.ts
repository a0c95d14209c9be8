import {
  CLIENT_INFO_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { note } from "../../adapters/terminal/output.ts";
import {
  type Client,
  EXECUTE,
  hasObjectOutput,
  hostOfClient,
  inputOf,
  offeredTools,
  ownNameOf,
  promptArguments,
} from "../../core/agents/mcp.ts";
import { EXIT, Failure, messageOf } from "../../core/base/failure.ts";
import { isRecord } from "../../core/base/is_record.ts";
import { VERSION } from "../../core/base/version.ts";
import { isListed } from "../../core/catalog/rows.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import type { Inventory } from "../../core/model/plugin_protocol.ts";
import { textOf } from "../../core/model/result.ts";
import { type Context, requireNoWarnings } from "../pipeline/context.ts";
import { listCommands } from "../pipeline/list_commands.ts";
import { openCommand } from "../pipeline/open_command.ts";
import { listCode } from "../pipeline/plugins/inventory.ts";
import { executeScript, openTool } from "../pipeline/plugins/tools.ts";
import { resolveCommand } from "../pipeline/resolve_command.ts";
import type { Changes } from "./changes.ts";

/** The context of one request, with its cancellation and its progress. */
function contextFor({ mcpReq: { signal, notify, _meta } }: ServerContext, context: Context): Context {
  const progressToken = _meta?.progressToken;
  let progress = 0;
  const tell = (message: string) =>
    notify({ method: "notifications/progress", params: { progressToken, progress: ++progress, message } });
  const showProgress = progressToken === undefined
    ? undefined
    : (message: string) => void tell(message).catch(() => {});
  return { ...context, signal, showProgress, warnings: new Set() };
}

async function inventory(changes: Changes, context: Context): Promise<Inventory> {
  await changes.refreshCode();
  const listed = await listCode(context);
  changes.watchImports(listed.imported);
  return listed;
}

async function listPrompts(client: Client, changes: Changes, context: Context) {
  const behaviour = hostOfClient(client, HOSTS)?.mcpClient;
  const refusal = behaviour?.refusesPrompts?.(client.version ?? "");
  if (refusal) {
    note(refusal);
    return { prompts: [] };
  }
  const rows = (await listCommands(context, { code: await inventory(changes, context) })).filter(isListed);
  return {
    prompts: rows.map(({ name, description, hint }) => ({
      name,
      description: description ?? undefined,
      arguments: [...promptArguments(behaviour, hint)],
    })),
  };
}

async function getPrompt(name: string, given: Record<string, string>, changes: Changes, context: Context) {
  const { agent, model } = context;
  try {
    const resolved = await resolveCommand({ name, input: inputOf(given) }, context, changes.refreshCode);
    const call = await openCommand(resolved, context);
    const result = await call({ input: resolved.input, piped: null, agent, model });
    requireNoWarnings(context);
    const text = textOf(result);
    if (result.type === "output" && !result.success) throw new Failure(text);
    return {
      description: result.description ?? undefined,
      messages: text ? [{ role: "user", content: { type: "text", text } } as const] : [],
    };
  } catch (error) {
    const isWrongCall = error instanceof Failure && error.status === EXIT.usage;
    throw new ProtocolError(
      isWrongCall ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError,
      messageOf(error),
    );
  }
}

async function callTool(name: string, input: Record<string, unknown>, changes: Changes, context: Context) {
  const content = (text: string) => [{ type: "text" as const, text }];
  try {
    if (context.dryRun) throw new Failure("no tool runs under --dry-run");
    await changes.refreshCode();
    if (name === EXECUTE && typeof input.code !== "string") {
      throw new Failure('wrong input for execute: "code" must be text');
    }
    if (name === EXECUTE) {
      const { text } = await executeScript(String(input.code), "client", context);
      requireNoWarnings(context);
      return { content: content(text) };
    }
    const tool = await openTool(ownNameOf(name), context);
    const { text, value } = await tool.call(input, "client");
    requireNoWarnings(context);
    return { content: content(text), ...hasObjectOutput(tool) && isRecord(value) && { structuredContent: value } };
  } catch (error) {
    return { content: content(messageOf(error)), isError: true };
  }
}

/** Every command as a prompt, and every tool as a tool. Each request reads the files as they are then. */
export function createServer(changes: Changes, underWay: Set<Promise<unknown>>, base: Context): Server {
  const capabilities = { prompts: { listChanged: true }, tools: { listChanged: true } };
  const server = new Server({ name: "slash", version: VERSION }, { capabilities });
  const serving = <T>(request: ServerContext, answer: (context: Context) => Promise<T>): Promise<T> => {
    const answered = answer(contextFor(request, base));
    underWay.add(answered);
    return answered.finally(() => underWay.delete(answered));
  };
  const clientOf = ({ mcpReq }: ServerContext): Client =>
    Object(mcpReq.envelope)[CLIENT_INFO_META_KEY] ?? server.getClientVersion() ?? {};

  server.setRequestHandler(
    "prompts/list",
    (_, request) => serving(request, (context) => listPrompts(clientOf(request), changes, context)),
  );
  server.setRequestHandler(
    "prompts/get",
    ({ params }, request) =>
      serving(request, (context) => getPrompt(params.name, params.arguments ?? {}, changes, context)),
  );
  server.setRequestHandler(
    "tools/list",
    (_, request) =>
      serving(request, async (context) => ({ tools: offeredTools((await inventory(changes, context)).tools) })),
  );
  server.setRequestHandler(
    "tools/call",
    ({ params }, request) =>
      serving(request, (context) => callTool(params.name, params.arguments ?? {}, changes, context)),
  );
  return server;
}
