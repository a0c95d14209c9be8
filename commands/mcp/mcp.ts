import { note } from "../../adapters/terminal/output.ts";
import type { Call } from "../../core/cli/parse_call.ts";
import type { Context } from "../pipeline/context.ts";
import { serve } from "./serve.ts";

export async function mcp(_call: Call, context: Context): Promise<void> {
  if (Deno.stdin.isTerminal()) note("serving MCP on stdin and stdout, for an agent to start; Ctrl-D ends");
  // The terminal, if there is one, is the agent's.
  await serve({ ...context, ask: () => Promise.resolve(null) });
}
