import { answer } from "../../adapters/answer.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import { type Catalog, readCatalog } from "../../core/catalog/catalog.ts";
import { type Row, rowsOf, rowsSeenBy } from "../../core/catalog/rows.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import type { Host } from "../../core/model/host.ts";
import type { Inventory } from "../../core/model/code/plugin_protocol.ts";
import { readAddedSkills, withAddedSkills } from "../../core/plugins/added_skills.ts";
import type { Context } from "./context.ts";
import { prepareForAll } from "./plugins/head_start.ts";
import { listCode } from "./plugins/inventory.ts";

interface ListOptions {
  /** What users' code offers, if that is known already. */
  readonly code?: Inventory;
  /** Whether what the code offered last time will do. */
  readonly mayUseCache?: boolean;
  /** Whether to read the plugins that are switched off too. */
  readonly withPluginsOff?: boolean;
  /** Whether to work out which agents see each command, which takes time. */
  readonly withSeenBy?: boolean;
  /** The agent whose own menu is wanted, in place of what slash would run. */
  readonly seenBy?: Host;
}

/** Every command that can be seen from here, with a warning for each file that cannot be used. */
export async function readCommands(
  context: Context,
  { code, mayUseCache, withPluginsOff, withSeenBy, seenBy }: ListOptions = {},
): Promise<{ rows: Row[]; catalog: Catalog }> {
  if (!code && !mayUseCache) await prepareForAll(context);
  const files = await answer(readCatalog(context.hosts, context.workspace, withPluginsOff), context);
  const inventory = code ?? await listCode(context, { mayUseCache });
  const added = await answer(readAddedSkills(inventory, context.hosts, context.workspace), context);
  const catalog = withAddedSkills(files, added);
  for (const { failure } of catalog.unreadable) warn(context, failure.message);
  for (const { definition: { failure } } of catalog.winners.values()) if (failure) warn(context, failure.message);
  const asked = withSeenBy ? HOSTS : [];
  const rows = seenBy
    ? rowsSeenBy(seenBy, catalog, inventory.commands, asked, context.workspace)
    : rowsOf(catalog, inventory.commands, asked, context.workspace);
  return { rows: await answer(rows, context), catalog };
}

/** The rows of `readCommands` alone. */
export async function listCommands(context: Context, options?: ListOptions): Promise<Row[]> {
  const { rows } = await readCommands(context, options);
  return rows;
}
