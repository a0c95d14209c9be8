import type { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { StdioTransport } from "../../adapters/mcp/transport.ts";
import { delay } from "../../adapters/process/time.ts";
import { explainFailure, note } from "../../adapters/terminal/output.ts";
import type { Call } from "../../core/cli/parse/parse_call.ts";
import { type Context, withoutQuestions } from "../pipeline/context.ts";
import { ChangeWatcher } from "./change_watcher.ts";
import { createServer } from "./server.ts";

type PendingRequests = ReadonlySet<Promise<unknown>>;

/** How long the SDK gets to hand a request to its handler, or an answer to the transport. */
const SETTLE_MS = 20;
const PROBE_INTERVAL_MS = 1000;

/** Waits until stdin has ended and every request on it has been answered. */
async function allAnswered(transport: StdioTransport, pendingRequests: PendingRequests): Promise<void> {
  await transport.inputEnded;
  do {
    await Promise.allSettled(pendingRequests);
    await delay(SETTLE_MS);
  } while (pendingRequests.size);
  await transport.flush();
}

/**
 * Waits until no one reads the answers any more. The end of stdin, or of the process that started slash, is only a
 * reason to check, because a client that has sent all its requests may still be reading.
 */
async function clientGone(transport: StdioTransport, pendingRequests: PendingRequests): Promise<void> {
  let parentId = Deno.ppid;
  let mayBeGone = false;
  transport.inputEnded.then(() => {
    mayBeGone = true;
  });
  setInterval(() => {
    const hasLostParent = Deno.ppid !== parentId;
    parentId = Deno.ppid;
    if (hasLostParent) mayBeGone = true;
    if (hasLostParent || (mayBeGone && pendingRequests.size)) transport.probe();
  }, PROBE_INTERVAL_MS);
  await transport.outputClosed;
}

/** `slash mcp` serves MCP on stdin and stdout, until every request is answered or the client is gone. */
export async function mcp(_call: Call, callContext: Context): Promise<void> {
  if (Deno.stdin.isTerminal()) note("serving MCP on stdin and stdout, for an agent to start; Ctrl-D ends");
  // Any terminal belongs to the agent that started slash, so slash must ask nothing there.
  const context: Context = { ...withoutQuestions(callContext), watchesData: true };

  let server: Server | undefined;
  const transport = new StdioTransport();
  const pendingRequests = new Set<Promise<unknown>>();
  const gone = clientGone(transport, pendingRequests);
  const watcher = new ChangeWatcher(context, (list) => {
    server?.notification({ method: `notifications/${list}/list_changed` }).catch(() => {});
  });
  await watcher.start();
  function startServer(): Server {
    server = createServer(watcher, pendingRequests, context);
    return server;
  }

  serveStdio(startServer, { transport, onerror: (error) => explainFailure(error.message) });
  await Promise.race([allAnswered(transport, pendingRequests), gone]);
  // This cancels the requests that are still under way, so that none starts anything new while slash ends.
  await server?.close();
}
