import { type Context, requireNoWarnings, warn } from "../adapters/context.ts";
import { openEntry, resolveCall, type Resolved } from "../adapters/resolve.ts";
import { readPiped } from "../adapters/stdin.ts";
import { forStdout, print, printJson } from "../adapters/terminal.ts";
import { type Call, splitName } from "../core/cli/parse_call.ts";
import { wrongCall } from "../core/failure.ts";
import { textOf } from "../core/result.ts";
import { endsInDash, type Input } from "../core/template/arguments.ts";

async function runFound(
  find: (context: Context) => Promise<Resolved>,
  { options }: Call,
  given: Context,
): Promise<number> {
  const { json = false, to, "no-stdin": noStdin } = options;
  const agents = to ? await import("../adapters/agents/hand_over.ts") : null;
  const context = to ? { ...given, conversations: agents!.conversationsWith(to, given) } : given;
  const { agent, model, dryRun } = context;
  const { callable, input } = await find(context);
  const piped = noStdin ? null : await readPiped(endsInDash(input), (message) => warn(context, message));
  const result = await callable({ input, piped, agent, model, dryRun, withSystem: json || to !== undefined });
  if (to && result.type === "prompt") return await agents!.handOver(result, to, json, context);
  requireNoWarnings(context);
  if (json) printJson({ ...result, warnings: [...context.warnings] });
  else print(forStdout(textOf(result)));
  return result.type === "output" && !result.success ? 1 : 0;
}

export function runNamed(name: string, input: Input, call: Call, context: Context): Promise<number> {
  return runFound((context) => resolveCall(name, input, context), call, context);
}

export async function run(call: Call, context: Context): Promise<number> {
  const [first = "", ...words] = call.operands;
  const mayBeFile = call.verb === "run" ? /[\\/]/.test(first) : /^\.\.?[\\/]/.test(first);
  const entry = mayBeFile && await (await import("../adapters/file_operand.ts")).entryAt(first, context);
  if (entry) {
    return await runFound(
      async (context) => ({ callable: await openEntry(entry, context), input: { typed: "", words } }),
      call,
      context,
    );
  }
  const { name, input } = splitName(call.operands);
  if (!name) throw wrongCall("name a command to run; `slash list` shows them all");
  return await runNamed(name, input, call, context);
}
