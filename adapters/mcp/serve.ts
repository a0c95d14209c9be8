import type { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import process from "node:process";
import type { Context } from "../context.ts";
import { note } from "../terminal.ts";
import { watchChanges } from "./changes.ts";
import { createServer } from "./server.ts";

/** Serves on stdin and stdout until the client closes them. */
export async function serve(context: Context): Promise<void> {
  let server: Server | undefined;
  const changes = await watchChanges(context, (inCode) => {
    server?.sendPromptListChanged().catch(() => {});
    if (inCode) server?.sendToolListChanged().catch(() => {});
  });
  serveStdio(() => server = createServer(changes, context), { onerror: (error) => note(error.message) });
  await new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
}
