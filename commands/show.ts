import { answer } from "../adapters/answer.ts";
import { type Context, requireNoWarnings, warn } from "../adapters/context.ts";
import { entryAt } from "../adapters/file_operand.ts";
import { listCommands } from "../adapters/listing.ts";
import { lookUp } from "../adapters/resolve.ts";
import { paintFor, print, printJson } from "../adapters/terminal.ts";
import { readCatalog } from "../core/catalog/catalog.ts";
import { type Row, rowsOf } from "../core/catalog/rows.ts";
import { type Call, splitName } from "../core/cli/parse_call.ts";
import { nameKey } from "../core/command.ts";
import { describe, explain, type Explanation, highlight } from "../core/explain.ts";
import { wrongCall } from "../core/failure.ts";
import { didYouMean } from "../core/nearest.ts";
import { usageOf } from "../core/template/signature.ts";

function shadowedBy(source: string | null, name: string, rows: readonly Row[]): string[] {
  return rows.filter((row) => nameKey(row.name) === nameKey(name) && row.shadowedBy === source).map((row) =>
    row.source ?? "the built-in"
  );
}

/** A built-in, or a command in code, which is known only as far as a list knows it. */
async function explainOther(name: string, context: Context): Promise<Explanation> {
  const rows = await listCommands(context);
  const row = rows.find((row) => nameKey(row.name) === nameKey(name));
  if (!row) throw wrongCall(`unknown command "${name}"${didYouMean(name, rows.map((row) => row.name))}`);
  const { status: _, ...known } = row;
  const routing = { agent: null, model: null, subtask: false, reasons: null };
  const plan = { template: null, runs: [], reads: [], subscribers: [], needsTrust: false, warnings: [] };
  return {
    ...known,
    usage: usageOf(row.name, row.hint),
    signature: [],
    shadows: shadowedBy(row.source, name, rows),
    ...routing,
    ...plan,
  };
}

export async function show({ options, operands }: Call, context: Context): Promise<void> {
  const { hosts, world, agent, model } = context;
  if (!operands[0]) throw wrongCall("name a command to show; `slash list` shows them all");
  const file = await entryAt(operands[0], context);
  const { name, input } = file ? { name: "", input: { typed: "", words: operands.slice(1) } } : splitName(operands);
  const entry = file ?? (await lookUp(name, context)).entry;
  const command = entry && await answer(entry.definition.open(), context);
  const rows = entry ? rowsOf(await answer(readCatalog(hosts, world), context), []) : [];
  const explanation = entry && command
    ? await answer(
      explain(
        entry,
        command,
        { input, piped: null, agent, model },
        shadowedBy(entry.source, entry.definition.name, rows),
        world,
      ),
      context,
    )
    : await explainOther(name, context);

  for (const message of explanation.warnings) warn(context, message);
  requireNoWarnings(context);
  if (options.json) return printJson({ ...explanation, warnings: [...context.warnings] });
  const paint = paintFor(Deno.stdout);
  print(describe(explanation, paint) + (command?.template.text ? `\n\n${highlight(command.template, paint)}` : ""));
}
