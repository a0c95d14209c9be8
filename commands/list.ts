import { type Context, requireNoWarnings } from "../adapters/context.ts";
import { listCommands } from "../adapters/listing.ts";
import { columns, paintFor, print, printError, printJson } from "../adapters/terminal.ts";
import { plainRows, statusOf, whereLooked } from "../core/catalog/print_rows.ts";
import type { Row } from "../core/catalog/rows.ts";
import type { Call } from "../core/cli/parse_call.ts";

async function printTable(rows: readonly Row[]): Promise<void> {
  const { table } = await import("../core/table.ts");
  const from = (row: Row) => [row.host, row.scope === "user" && "(user)", statusOf(row)].filter(Boolean).join(" ");
  const cells = rows.map((row) => [row.name, row.hint ?? "", row.description ?? "", from(row)]);
  const layout = [{ colour: "bold", least: 32 }, { colour: "cyan", least: 10 }, { least: 24 }, {
    colour: "dim",
    least: 40,
  }] as const;
  print(table(cells, layout, columns(), paintFor(Deno.stdout)));
}

export async function list({ options }: Call, context: Context): Promise<void> {
  const all = await listCommands(context);
  const rows = all.filter(({ status }) => options.all || !status);
  requireNoWarnings(context);
  if (options.json) return printJson(rows);
  if (!rows.length && all.every(({ status }) => status === "built-in")) {
    printError(`${whereLooked(context.hosts, context.world)}\n`);
  } else if (Deno.stdout.isTerminal()) await printTable(rows);
  else print(plainRows(rows));
}
