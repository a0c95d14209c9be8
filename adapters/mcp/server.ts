import {
  CLIENT_INFO_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Inventory, ToolInfo } from "../../core/code/protocol.ts";
import { EXIT, Failure, messageOf } from "../../core/failure.ts";
import { isRecord } from "../../core/formats/fields.ts";
import { type Client, EXECUTE, executeTool, inputOf, promptArguments, takesPrompts } from "../../core/mcp.ts";
import { textOf } from "../../core/result.ts";
import { VERSION } from "../../core/version.ts";
import { listCode } from "../code/inventory.ts";
import { executeScript, openTool } from "../code/tools.ts";
import { type Context, requireNoWarnings } from "../context.ts";
import { listCommands } from "../listing.ts";
import { lookUp, openEntry } from "../resolve.ts";
import { resolveOther } from "../resolve_other.ts";
import { note } from "../terminal.ts";
import type { Changes } from "./changes.ts";

/** The context of one request, with its cancellation and its progress. */
function contextFor({ mcpReq: { signal, notify, _meta } }: ServerContext, context: Context): Context {
  const progressToken = _meta?.progressToken;
  let progress = 0;
  const showProgress = progressToken === undefined
    ? undefined
    : (message: string) =>
      void notify({ method: "notifications/progress", params: { progressToken, progress: ++progress, message } }).catch(
        () => {},
      );
  return { ...context, signal, showProgress, warnings: new Set() };
}

function hasObjectOutput({ output }: ToolInfo): boolean {
  return output?.type === "object";
}

function servePrompts(server: Server, changes: Changes, base: Context): void {
  server.setRequestHandler("prompts/list", async (_, request) => {
    const client: Client = Object(request.mcpReq.envelope)[CLIENT_INFO_META_KEY] ?? server.getClientVersion() ?? {};
    if (!takesPrompts(client)) {
      note("OpenCode 1 is offered the tools alone; `slash convert --into opencode` gives it the commands");
      return { prompts: [] };
    }
    const context = contextFor(request, base);
    const rows = (await listCommands(context, await inventory(changes, context))).filter(({ status }) => !status);
    return {
      prompts: rows.map(({ name, description, hint }) => ({
        name,
        description: description ?? undefined,
        arguments: [...promptArguments(client, hint)],
      })),
    };
  });

  server.setRequestHandler("prompts/get", async ({ params: { name, arguments: given = {} } }, request) => {
    const context = contextFor(request, base);
    const { agent, model, dryRun } = context;
    try {
      const lookup = await lookUp(name, context);
      if (!lookup.entry) await changes.refreshCode();
      const callable = await (lookup.entry ? openEntry(lookup.entry, context) : resolveOther(name, lookup, context));
      const result = await callable({ input: inputOf(given), piped: null, agent, model, dryRun });
      requireNoWarnings(context);
      const text = textOf(result);
      if (result.type === "output" && !result.success) throw new Failure(text);
      return {
        description: result.description ?? undefined,
        messages: text ? [{ role: "user", content: { type: "text", text } }] : [],
      };
    } catch (error) {
      const isWrongCall = error instanceof Failure && error.status === EXIT.wrongCall;
      throw new ProtocolError(
        isWrongCall ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError,
        messageOf(error),
      );
    }
  });
}

async function inventory(changes: Changes, context: Context): Promise<Inventory> {
  await changes.refreshCode();
  const listed = await listCode(context);
  changes.watchImports(listed.imported);
  return listed;
}

function serveTools(server: Server, changes: Changes, base: Context): void {
  server.setRequestHandler("tools/list", async (_, request) => {
    const { tools } = await inventory(changes, contextFor(request, base));
    const scripted = tools.filter(({ codemode, name }) => codemode || name === EXECUTE);
    const direct = tools.filter((tool) => !scripted.includes(tool)).map((tool) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: { ...tool.input, type: "object" as const },
      ...hasObjectOutput(tool) && { outputSchema: { ...tool.output, type: "object" as const } },
    }));
    return { tools: [...direct, ...scripted.length ? [executeTool(scripted)] : []] };
  });

  server.setRequestHandler("tools/call", async ({ params: { name, arguments: input = {} } }, request) => {
    const context = contextFor(request, base);
    const content = (text: string) => [{ type: "text" as const, text }];
    try {
      if (context.dryRun) throw new Failure("no tool runs under --dry-run");
      await changes.refreshCode();
      if (name === EXECUTE && typeof input.code !== "string") {
        throw new Failure('wrong input for execute: "code" must be text');
      }
      if (name === EXECUTE) return { content: content(await executeScript(String(input.code), context)) };
      const tool = await openTool(name, context);
      const { text, value } = await tool.call(input);
      return { content: content(text), ...hasObjectOutput(tool) && isRecord(value) && { structuredContent: value } };
    } catch (error) {
      return { content: content(messageOf(error)), isError: true };
    }
  });
}

/** Every command as a prompt, and every tool as a tool. Each request reads the files as they are then. */
export function createServer(changes: Changes, context: Context): Server {
  const capabilities = { prompts: { listChanged: true }, tools: { listChanged: true } };
  const server = new Server({ name: "slash", version: VERSION }, { capabilities });
  servePrompts(server, changes, context);
  serveTools(server, changes, context);
  return server;
}
