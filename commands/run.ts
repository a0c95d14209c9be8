import { forStdout, print, printJson } from "../adapters/terminal/output.ts";
import { warn } from "../adapters/terminal/reporter.ts";
import { readPiped } from "../adapters/terminal/stdin.ts";
import { EXIT, usageError } from "../core/base/failure.ts";
import { type CommandLine, splitOperands } from "../core/catalog/find_command.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { type Result, textOf } from "../core/model/result.ts";
import { endsInDash } from "../core/template/arguments.ts";
import { type Context, requireNoWarnings } from "./pipeline/context.ts";
import { openCommand } from "./pipeline/open_command.ts";
import { resolveCommand } from "./pipeline/resolve_command.ts";

function printResult(result: Result, json: boolean, context: Context): number {
  requireNoWarnings(context);
  if (json) printJson({ ...result, warnings: [...context.warnings] });
  else print(forStdout(textOf(result)));
  return result.type === "output" && !result.success ? EXIT.failed : 0;
}

/** Runs the command that a line calls, and prints the result or hands it to an agent. Gives the exit status. */
export async function runLine(line: CommandLine, { options }: Call, given: Context): Promise<number> {
  const { json = false, to } = options;
  const agents = to ? await import("./pipeline/agents/hand_over.ts") : null;
  const context = to && agents ? { ...given, conversations: agents.conversationsWith(to, given) } : given;

  const resolved = await resolveCommand(line, context);
  const call = await openCommand(resolved, context);
  const { input } = resolved;
  const piped = options["no-stdin"] ? null : await readPiped(endsInDash(input), (message) => warn(context, message));
  const withSystem = json || to !== undefined;
  const result = await call({ input, piped, agent: context.agent, model: context.model, withSystem });

  if (to && agents && result.type === "prompt") return await agents.handOver(result, to, json, context);
  return printResult(result, json, context);
}

export function run(call: Call, context: Context): Promise<number> {
  const line = splitOperands(call.operands, call.verb !== null);
  if (!line.name) throw usageError("name a command to run; `slash list` shows them all");
  return runLine(line, call, context);
}
