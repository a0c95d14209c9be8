import type { Column } from "../../core/cli/print/table.ts";
import { columns, paintFor, print } from "./output.ts";

const NAME: Column = { colour: "bold", minWidth: 32 };
const ARGUMENT_HINT: Column = { colour: "cyan", minWidth: 10 };
const DESCRIPTION: Column = { minWidth: 24 };
const SOURCE: Column = { colour: "dim", minWidth: 20 };

/** Prints rows of a name, its arguments, a description and a source, fitted to the terminal. */
export async function printTable(rows: readonly (readonly string[])[]): Promise<void> {
  const { table } = await import("../../core/cli/print/table.ts");
  print(table(rows, [NAME, ARGUMENT_HINT, DESCRIPTION, SOURCE], columns(), paintFor(Deno.stdout)));
}
