import type { Column } from "../../core/cli/table.ts";
import { columns, paintFor, print } from "./output.ts";

const LAYOUT = [{ colour: "bold", least: 32 }, { colour: "cyan", least: 10 }, { least: 24 }, {
  colour: "dim",
  least: 20,
}] as const;

/** Prints rows of a name, a hint, a description and where it is from, fitted to the terminal. */
export async function printTable(
  rows: readonly (readonly string[])[],
  layout: readonly Column[] = LAYOUT,
): Promise<void> {
  const { table } = await import("../../core/cli/table.ts");
  print(table(rows, layout, columns(), paintFor(Deno.stdout)));
}
