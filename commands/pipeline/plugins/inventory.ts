import { join } from "node:path";
import { answer } from "../../../adapters/answer.ts";
import { readText } from "../../../adapters/fs/files.ts";
import { digest, isUnchanged } from "../../../adapters/plugins/fingerprint.ts";
import { succeedsWithin } from "../../../adapters/process/time.ts";
import { note } from "../../../adapters/terminal/output.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { VERSION } from "../../../core/base/version.ts";
import type { CodeFile, Inventory } from "../../../core/model/plugin_protocol.ts";
import { codeFilesOf } from "../../../core/plugins/code_files.ts";
import { cacheFolder } from "../../../core/workspace/workspace.ts";
import type { Context } from "../context.ts";

/** What users' code offered when it was last loaded in a folder. */
interface CachedInventory extends Inventory {
  /** A hash of slash's version and of the list of code files. */
  readonly key: string;
  readonly warnings: readonly string[];
}

const EMPTY_INVENTORY: Inventory = { commands: [], tools: [], collisions: {}, imported: {} };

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

async function inventoryOf(files: readonly CodeFile[], context: Context): Promise<Inventory> {
  const path = join(cacheFolder(context.workspace), "lists", `${digest(context.workspace.cwd)}.json`);
  const key = digest(JSON.stringify([VERSION, files]));
  // A chat needs its mods to be active, and they may offer other things when they can show panels.
  const usesCache = !context.showPanel;

  const cached = usesCache ? readCache(path, key) : null;
  if (cached) {
    for (const message of cached.warnings) warn(context, message);
    return cached;
  }

  const { loadCode } = await import("./session.ts");
  const { child, failed, ...inventory } = await loadCode(files, context);
  // A list is about every mod. It is complete even if the process has ended since.
  if (files.some(({ api }) => api === "mod")) await succeedsWithin(child.call("showDiagnostics", null), 1);
  // A file may have failed for a reason that no fingerprint shows, such as a package that is not installed yet.
  if (usesCache && !failed.length) {
    const { writeCache } = await import("../../../adapters/fs/write_file.ts");
    writeCache(path, JSON.stringify({ ...inventory, key }));
  }
  return inventory;
}

/** Tells the user that the project's code was not loaded, because the project is not trusted. */
export function noteWithheld({ showProgress = note }: Context): void {
  showProgress("this project has plugins or tools, which load only after `slash trust`");
}

/** Lists what users' code offers. The code is loaded only if one of its files, or a file that they import, changed. */
export async function listCode(context: Context): Promise<Inventory> {
  const { files, withheld } = await answer(codeFilesOf(context.hosts, context.workspace), context);
  if (withheld.length) noteWithheld(context);
  return files.length ? await inventoryOf(files, context) : EMPTY_INVENTORY;
}
