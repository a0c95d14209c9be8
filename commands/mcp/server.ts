import {
  CLIENT_INFO_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { McpClientInfo } from "../../core/agents/mcp_prompts.ts";
import { VERSION } from "../../core/base/version.ts";
import type { Context } from "../pipeline/context.ts";
import type { ChangeWatcher } from "./change_watcher.ts";
import { getPrompt, listPrompts } from "./prompts.ts";
import { callTool, listTools } from "./tools.ts";

/** Returns a function that sends a request's progress to the client, if the client asked for that. */
function progressSender({ mcpReq }: ServerContext): Context["showProgress"] {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return (message) => {
    progress++;
    mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress, message } }).catch(() => {});
  };
}

/** Newer clients describe themselves in each request, and older ones only when they connect. */
function clientOf({ mcpReq }: ServerContext, server: Server): McpClientInfo {
  const envelope: { [CLIENT_INFO_META_KEY]?: McpClientInfo } | undefined = mcpReq.envelope;
  return envelope?.[CLIENT_INFO_META_KEY] ?? server.getClientVersion() ?? {};
}

/** Each list is sent whole, so no cursor can have come from slash. */
function requireNoCursor(cursor: string | undefined): void {
  if (cursor) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "unknown cursor; the list has only one page");
}

/**
 * Creates a server that offers every command as a prompt and every tool as a tool. Each request reads the files as they
 * are at that moment, and is in `pendingRequests` until it has been answered.
 */
export function createServer(watcher: ChangeWatcher, pendingRequests: Set<Promise<unknown>>, context: Context): Server {
  /** Gives a request its own cancellation, progress and warnings. */
  function handle<T>(request: ServerContext, respond: (requestContext: Context) => Promise<T>): Promise<T> {
    const { signal } = request.mcpReq;
    const response = respond({ ...context, signal, showProgress: progressSender(request), warnings: new Set() });
    pendingRequests.add(response);
    return response.finally(() => pendingRequests.delete(response));
  }

  const capabilities = { prompts: { listChanged: true }, tools: { listChanged: true } };
  const server = new Server({ name: "slash", version: VERSION }, { capabilities });
  server.setRequestHandler("prompts/list", ({ params }, request) => {
    requireNoCursor(params?.cursor);
    return handle(request, (requestContext) => listPrompts(clientOf(request, server), watcher, requestContext));
  });
  server.setRequestHandler("prompts/get", ({ params }, request) => {
    return handle(request, (requestContext) => getPrompt(params, watcher, requestContext));
  });
  server.setRequestHandler("tools/list", ({ params }, request) => {
    requireNoCursor(params?.cursor);
    return handle(request, (requestContext) => listTools(clientOf(request, server), watcher, requestContext));
  });
  server.setRequestHandler("tools/call", ({ params }, request) => {
    return handle(request, (requestContext) => callTool(params, watcher, requestContext));
  });
  return server;
}
