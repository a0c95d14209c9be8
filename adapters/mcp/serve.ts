import type { Server } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import process from "node:process";
import { PassThrough } from "node:stream";
import type { Context } from "../context.ts";
import { note } from "../terminal.ts";
import { delay } from "../time.ts";
import { watchChanges } from "./changes.ts";
import { createServer } from "./server.ts";

const SETTLE_MS = 20;

/** Serves on stdin and stdout, until stdin has ended and every request on it is answered. */
export async function serve(context: Context): Promise<void> {
  let server: Server | undefined;
  const changes = await watchChanges(context, (inCode) => {
    server?.sendPromptListChanged().catch(() => {});
    if (inCode) server?.sendToolListChanged().catch(() => {});
  });
  // The SDK would drop the requests under way as soon as its input ended.
  const transport = new StdioServerTransport(process.stdin.pipe(new PassThrough(), { end: false }));
  const underWay = new Set<Promise<unknown>>();
  serveStdio(() => server = createServer(changes, underWay, context), {
    transport,
    onerror: (error) => note(error.message),
  });
  await new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
  for (await delay(SETTLE_MS); underWay.size; await delay(SETTLE_MS)) await Promise.allSettled(underWay);
}
