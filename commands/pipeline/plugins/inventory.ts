import { answer } from "../../../adapters/answer.ts";
import { note } from "../../../adapters/terminal/output.ts";
import { EMPTY_INVENTORY, type Inventory } from "../../../core/model/code/plugin_protocol.ts";
import { codeFilesOf } from "../../../core/plugins/code_files.ts";
import type { Context } from "../context.ts";

/** Tells the user that the project's code was not loaded, because the project is not trusted. */
export function noteWithheld({ showProgress = note }: Context): void {
  showProgress("this project has plugins or tools, which load only after `slash trust`");
}

/** Loads users' code and lists what it offers. Only Tab and the picker, which must answer at once, pass `mayUseCache`. */
export async function listCode(context: Context, { mayUseCache = false } = {}): Promise<Inventory> {
  const { files, withheld } = await answer(codeFilesOf(context.hosts, context.workspace), context);
  if (withheld.length) noteWithheld(context);
  if (!files.length) return EMPTY_INVENTORY;
  const { inventoryOf } = await import("./cached_inventory.ts");
  return await inventoryOf(files, context, mayUseCache);
}
