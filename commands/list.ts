import { note, print, printError, printJson } from "../adapters/terminal/output.ts";
import { printTable } from "../adapters/terminal/print_table.ts";
import { isListed } from "../core/catalog/rows.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { originOf, plainRows, whereLooked } from "../core/cli/print_rows.ts";
import { hiddenByVerb } from "../core/cli/verbs.ts";
import { type Context, requireNoWarnings } from "./pipeline/context.ts";
import { listCommands } from "./pipeline/list_commands.ts";

/** Why a row is there matters more than what it does. */
const WITH_REASONS = [{ colour: "bold", least: 16 }, { colour: "dim", least: 56 }, { least: 12 }] as const;

export async function list({ verb, options }: Call, context: Context): Promise<void> {
  const all = await listCommands(context);
  const rows = options.all ? all : all.filter(isListed);
  const hidden = all.find(({ name }) => name === verb);
  if (hidden) note(hiddenByVerb("list", hidden.source!));
  requireNoWarnings(context);
  if (options.json) return printJson(rows);
  if (!rows.length && all.every(({ status }) => status === "built-in")) {
    printError(`${whereLooked(context.hosts, context.workspace)}\n`);
  } else if (Deno.stdout.isTerminal() && options.all) {
    await printTable(rows.map((row) => [row.name, originOf(row), row.description ?? ""]), WITH_REASONS);
  } else if (Deno.stdout.isTerminal()) {
    await printTable(rows.map((row) => [row.name, row.hint ?? "", row.description ?? "", originOf(row)]));
  } else print(plainRows(rows));
}
