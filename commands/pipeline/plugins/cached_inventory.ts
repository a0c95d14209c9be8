import { join } from "node:path";
import { readText } from "../../../adapters/fs/files.ts";
import { writeCache } from "../../../adapters/fs/write_file.ts";
import { digest, isUnchanged } from "../../../adapters/plugins/fingerprint.ts";
import { succeedsWithin } from "../../../adapters/process/time.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { VERSION } from "../../../core/base/version.ts";
import { type CodeFile, EMPTY_INVENTORY, type Inventory } from "../../../core/model/code/plugin_protocol.ts";
import { cacheFolder } from "../../../core/workspace/workspace.ts";
import type { Context } from "../context.ts";

/** What users' code offered when it was last loaded in a folder. */
interface CachedInventory extends Inventory {
  /** A hash of slash's version, of an inventory's fields and of the list of code files. */
  readonly key: string;
  readonly warnings: readonly string[];
}

/** Null if the cache is missing, damaged or out of date. */
function readCache(path: string, key: string): CachedInventory | null {
  const file = readText(path);
  if (!("text" in file)) return null;
  try {
    const cached: CachedInventory = JSON.parse(file.text);
    return cached.key === key && isUnchanged(cached.imported) ? cached : null;
  } catch {
    return null;
  }
}

/**
 * What these files offer. The cache knows only whether the code has changed, and what the code offers can depend on
 * anything else, such as a variable or a file of data.
 */
export async function inventoryOf(
  files: readonly CodeFile[],
  context: Context,
  mayUseCache: boolean,
): Promise<Inventory> {
  const path = join(cacheFolder(context.workspace), "lists", `${digest(context.workspace.cwd)}.json`);
  const key = digest(JSON.stringify([VERSION, Object.keys(EMPTY_INVENTORY), files]));
  // A chat needs its mods to be active, and they may offer other things when they can show panels.
  const usesCache = !context.showPanel;

  const cached = usesCache && mayUseCache ? readCache(path, key) : null;
  if (cached) {
    for (const message of cached.warnings) warn(context, message);
    return cached;
  }

  const { loadCode } = await import("./load_code.ts");
  const { child, failed, lostGuards: _lostGuards, ...inventory } = await loadCode(files, context);
  // A list is about every mod. It is complete even if the process has ended since.
  if (files.some(({ api }) => api === "mod")) await succeedsWithin(child.peer.call("showDiagnostics", null), 1);
  // A file may have failed for a reason that no fingerprint shows, such as a package that is not installed yet.
  if (usesCache && !failed.length) writeCache(path, JSON.stringify({ ...inventory, key }));
  return inventory;
}
