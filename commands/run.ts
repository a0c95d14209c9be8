import { type Context, requireNoWarnings } from "../adapters/context.ts";
import { type Callable, openEntry, resolve } from "../adapters/resolve.ts";
import { readPiped } from "../adapters/stdin.ts";
import { forStdout, print, printJson } from "../adapters/terminal.ts";
import { type Call, splitName } from "../core/cli/parse_call.ts";
import { wrongCall } from "../core/failure.ts";
import { textOf } from "../core/result.ts";
import { endsInDash, type Input } from "../core/template/arguments.ts";

async function target({ verb, operands }: Call, context: Context): Promise<{ callable: Callable; input: Input }> {
  const [first = "", ...words] = operands;
  const mayBeFile = verb === "run" || /^\.\.?[\\/]/.test(first);
  const entry = mayBeFile && /[\\/]/.test(first) &&
    await (await import("../adapters/file_operand.ts")).entryAt(first, context);
  if (entry) return { callable: await openEntry(entry, context), input: { typed: "", words } };
  const { name, input } = splitName(operands);
  if (!name) throw wrongCall("name a command to run; `slash list` shows them all");
  return { callable: await resolve(name, context), input };
}

export async function run(call: Call, context: Context): Promise<number> {
  const { json, "no-stdin": noStdin } = call.options;
  const { agent, model, dryRun } = context;
  const { callable, input } = await target(call, context);
  const piped = noStdin ? null : await readPiped(endsInDash(input));
  const result = await callable({ input, piped, agent, model, dryRun, withSystem: json });
  requireNoWarnings(context);
  if (json) printJson({ ...result, warnings: [...context.warnings] });
  else print(forStdout(textOf(result)));
  return result.type === "output" && !result.success ? 1 : 0;
}
