import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { Failure } from "../../core/base/failure.ts";
import { LIMITS } from "../../core/base/limits.ts";
import type { RpcRequest } from "../../core/base/questions.ts";
import { programPath } from "./programs.ts";
import { spawnGroup } from "./spawn_group.ts";
import { type TimeLimits, within } from "./time.ts";

interface RpcMessage {
  readonly id?: number;
  readonly method?: string;
  readonly result?: unknown;
  readonly error?: { readonly message: string };
}

/** The lines of a program's output, as they arrive. */
export function linesOf(output: Deno.ChildProcess["stdout"]): AsyncIterable<string> {
  return createInterface({ input: Readable.from(output.pipeThrough(new TextDecoderStream())), crlfDelay: Infinity });
}

/** Reads up to the reply to a request, past any notifications. Null if the output ends first. */
async function replyTo(id: number, lines: AsyncIterator<string>): Promise<RpcMessage | null> {
  for (let line = await lines.next(); !line.done; line = await lines.next()) {
    const message: RpcMessage = line.value.startsWith("{") ? JSON.parse(line.value) : {};
    if (message.id === id && !message.method) return message;
  }
  return null;
}

async function converse(child: Deno.ChildProcess, requests: readonly RpcRequest[], label: string): Promise<unknown[]> {
  const lines = linesOf(child.stdout)[Symbol.asyncIterator]();
  const messages = new Response(child.stderr).text();
  const input = child.stdin.getWriter();
  const results: unknown[] = [];
  for (const [id, makeRequest] of requests.entries()) {
    const request = makeRequest(results);
    // A program that has ended reads nothing, and is reported for giving no reply.
    input.write(new TextEncoder().encode(`${JSON.stringify({ id, ...request })}\n`)).catch(() => {});
    const reply = await replyTo(id, lines);
    if (!reply) throw new Failure(`${label} ended without answering: ${(await messages).trim()}`);
    if (reply.error) throw new Failure(`${label} refused ${request.method}: ${reply.error.message}`);
    results.push(reply.result);
  }
  // The program is left to end by itself, so that it saves what it was given.
  await input.close().catch(() => {});
  await child.status;
  return results;
}

/** Starts a program that speaks JSON-RPC, a message a line. Makes the requests in order, and gives their results. */
export async function callProgram(
  argv: readonly string[],
  requests: readonly RpcRequest[],
  limits: TimeLimits,
): Promise<unknown[]> {
  const [program, ...args] = argv;
  const label = argv.join(" ");
  const seconds = limits.timeout ?? LIMITS.agentStartSeconds;
  const timeoutError = () => new Failure(`${label} did not answer within ${seconds} s`);
  const { child, end } = spawnGroup(programPath(program!), { args, stdin: "piped", stdout: "piped", stderr: "piped" });
  return await within(converse(child, requests, label), seconds, timeoutError).finally(end);
}
