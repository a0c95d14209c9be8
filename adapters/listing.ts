import { readCatalog } from "../core/catalog/catalog.ts";
import { type Row, rowsOf } from "../core/catalog/rows.ts";
import type { Inventory } from "../core/code/protocol.ts";
import { answer } from "./answer.ts";
import { listCode } from "./code/inventory.ts";
import { type Context, warn } from "./context.ts";

/** Every command that can be seen from here, with a warning for each file that cannot be used. */
export async function listCommands(context: Context, code?: Inventory): Promise<Row[]> {
  const catalog = await answer(readCatalog(context.hosts, context.world), context);
  for (const { failure } of catalog.unreadable) warn(context, failure.message);
  for (const { definition: { failure } } of catalog.winners.values()) if (failure) warn(context, failure.message);
  return rowsOf(catalog, (code ?? await listCode(context)).commands);
}
