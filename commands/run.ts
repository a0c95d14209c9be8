import { forStdout, note, print, printJson } from "../adapters/terminal/output.ts";
import { readPiped } from "../adapters/terminal/stdin.ts";
import { EXIT, usageError } from "../core/base/failure.ts";
import { type CommandLine, splitOperands } from "../core/catalog/find_command.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { misplacedOptionNote } from "../core/cli/parse/verbs.ts";
import { type Result, textOf } from "../core/model/result.ts";
import { endsInDash } from "../core/template/arguments.ts";
import { type Context, requireNoWarnings } from "./pipeline/context.ts";
import { openCommand } from "./pipeline/open_command.ts";
import { resolveCommand, type Resolved } from "./pipeline/resolve_command.ts";

function printResult(result: Result, json: boolean, context: Context): number {
  requireNoWarnings(context);
  if (json) printJson({ ...result, warnings: [...context.warnings] });
  else print(forStdout(textOf(result)));
  return result.type === "output" && !result.success ? EXIT.failed : 0;
}

/** Everything after a command's name is the command's, which surprises someone who types `slash commit --dry-run`. */
function noteMisplacedOption(resolved: Resolved, context: Context): void {
  // In a shell block, the note would become a part of the outer prompt.
  if (context.chain.length || !resolved.input.words.some((word) => word.startsWith("--"))) return;
  const { name, hint, text = "" } = nameAndTextOf(resolved);
  const message = misplacedOptionNote(name, resolved.input.words, `${hint} ${text}`);
  if (message) note(message);
}

function nameAndTextOf(resolved: Resolved): { name: string; hint?: string | null; text?: string } {
  if (resolved.kind === "file") return resolved.entry.definition;
  return resolved.kind === "code" ? resolved.command : resolved;
}

/** Runs the command that a line calls, and prints the result or hands it to an agent. Gives the exit status. */
export async function runLine(line: CommandLine, { options }: Call, given: Context): Promise<number> {
  const { json = false, to, interactive } = options;
  const agents = to || interactive || options["to-arg"] ? await import("./pipeline/agents/hand_over.ts") : null;
  const opener = interactive ? await import("./pipeline/agents/open_interface.ts") : null;
  // With -i, the words of --to-arg are for the interface, and not for the headless runs that a mod asks for.
  const named = agents && (to || !interactive) ? agents.destinationIn(interactive ? { to } : options) : null;
  const context = agents && named ? { ...given, conversations: agents.conversationsWith(named, given) } : given;

  const resolved = await resolveCommand(line, context);
  if (options.edit) return await (await import("./pipeline/edit_command.ts")).editCommand(resolved, context);
  noteMisplacedOption(resolved, context);
  const destination = opener?.chooseInterface(resolved, options) ?? named;
  const call = await openCommand(resolved, { ...context, targetId: destination?.id });
  const { input } = resolved;
  const piped = options["no-stdin"] ? null : await readPiped(endsInDash(input), context);
  const withSystem = json || destination !== null;
  const request = { input, piped, agent: context.agent, model: context.model, withSystem };
  if (!destination || !agents) return printResult(await call(request), json, context);

  return await agents.inConversation(async (events) => {
    const result = await call(request);
    if (result.type !== "prompt") return printResult(result, json, context);
    const deliver = opener?.openInterface ?? agents.handOver;
    return await deliver(result, { destination, json, events }, context);
  }, context);
}

export async function run(call: Call, context: Context): Promise<number> {
  const line = splitOperands(call.operands, call.verb !== null);
  if (!line.name) throw usageError("name a command to run; `slash list` shows them all");
  const { original } = call.options;
  if (original) return await (await import("./run_original.ts")).runOriginal(original, line, call, context);
  return await runLine(line, call, context);
}
