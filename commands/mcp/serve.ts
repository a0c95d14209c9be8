import type { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { StdioTransport } from "../../adapters/mcp/transport.ts";
import { delay } from "../../adapters/process/time.ts";
import { note } from "../../adapters/terminal/output.ts";
import type { Context } from "../pipeline/context.ts";
import { watchChanges } from "./changes.ts";
import { createServer } from "./server.ts";

/** How long the SDK gets to hand a request to its handler, or an answer to the transport. */
const SETTLE_MS = 20;
const PROBE_MS = 1000;

/** Settles when stdin has ended and every request on it is answered. */
async function allAnswered(transport: StdioTransport, underWay: ReadonlySet<Promise<unknown>>): Promise<void> {
  await transport.inputEnded;
  do {
    await Promise.allSettled(underWay);
    await delay(SETTLE_MS);
  } while (underWay.size);
  await transport.flush();
}

/**
 * Settles when no one reads the answers any more. The end of stdin, or of the process that started slash, is only a
 * reason to look: a client that has sent all its requests may still be reading.
 */
async function clientGone(transport: StdioTransport, underWay: ReadonlySet<Promise<unknown>>): Promise<void> {
  let parent = Deno.ppid;
  let isInDoubt = false;
  transport.inputEnded.then(() => isInDoubt = true);
  setInterval(() => {
    const hasLostParent = Deno.ppid !== parent;
    if (hasLostParent || (isInDoubt && underWay.size)) transport.probe();
    isInDoubt ||= hasLostParent;
    parent = Deno.ppid;
  }, PROBE_MS);
  await transport.outputClosed;
}

/** Serves on stdin and stdout, until every request is answered or the client is gone. */
export async function serve(context: Context): Promise<void> {
  let server: Server | undefined;
  const transport = new StdioTransport();
  const underWay = new Set<Promise<unknown>>();
  const gone = clientGone(transport, underWay);
  const changes = await watchChanges(context, (inCode) => {
    server?.sendPromptListChanged().catch(() => {});
    if (inCode) server?.sendToolListChanged().catch(() => {});
  });
  serveStdio(() => server = createServer(changes, underWay, context), {
    transport,
    onerror: (error) => note(error.message),
  });
  await Promise.race([allAnswered(transport, underWay), gone]);
  // This cancels the requests that are still under way, so that none starts anything new while slash ends.
  await server?.close();
}
