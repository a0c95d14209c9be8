import type { Column } from "../../core/cli/table.ts";
import { columns, paintFor, print } from "./output.ts";

const NAME: Column = { colour: "bold", least: 32 };
const ARGUMENT_HINT: Column = { colour: "cyan", least: 10 };
const DESCRIPTION: Column = { least: 24 };
const SOURCE: Column = { colour: "dim", least: 20 };

/** Prints a table that fits the terminal. By default, its columns are those of a list of commands. */
export async function printTable(
  rows: readonly (readonly string[])[],
  layout: readonly Column[] = [NAME, ARGUMENT_HINT, DESCRIPTION, SOURCE],
): Promise<void> {
  const { table } = await import("../../core/cli/table.ts");
  print(table(rows, layout, columns(), paintFor(Deno.stdout)));
}
