// What `list` and `show` share for a plugin or a folder, which need not be installed.
import { answer } from "../../adapters/answer.ts";
import { inspectPath } from "../../adapters/fs/files.ts";
import { columns, paintFor, print } from "../../adapters/terminal/output.ts";
import { resolvePath } from "../../core/base/paths.ts";
import type { Row } from "../../core/catalog/rows.ts";
import { plainRows } from "../../core/cli/print/rows.ts";
import type { Holdings } from "../../core/doctor/holdings.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import type { Context } from "./context.ts";

/** An operand that is spelt as a path. `/review` is a name, whatever lies at the top of the disk. */
const PATH = /^(?:\.\.?(?:[\\/]|$)|\/[^/]+\/|[A-Za-z]:[\\/])/;

/** The real path of the folder that an operand names, if it names one. */
export function folderNamed(operand: string, { workspace: { cwd, home } }: Context): string | null {
  const found = PATH.test(operand) ? inspectPath(resolvePath(cwd, operand, home)) : null;
  return found?.kind === "folder" ? found.real : null;
}

export async function readFolder(path: string, context: Context): Promise<Holdings> {
  const { holdingsOfFolder } = await import("../../core/doctor/holdings.ts");
  return await answer(holdingsOfFolder(path, context.hosts, context.workspace), context);
}

export async function printRows(rows: readonly Row[], keepsOrder: boolean): Promise<void> {
  if (!Deno.stdout.isTerminal()) return print(plainRows(rows));
  // The layout loads the library that measures text, which a pipe does not need.
  const { groupedList } = await import("../../core/cli/print/grouped_list.ts");
  print(groupedList(rows, HOSTS, { columns: columns(), paint: paintFor(Deno.stdout), keepsOrder }));
}
