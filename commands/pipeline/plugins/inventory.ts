import { join } from "node:path";
import { answer } from "../../../adapters/answer.ts";
import { readText } from "../../../adapters/fs/files.ts";
import { digest, isUnchanged } from "../../../adapters/plugins/fingerprint.ts";
import { note } from "../../../adapters/terminal/output.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { VERSION } from "../../../core/base/version.ts";
import type { CodeFile, Inventory } from "../../../core/model/plugin_protocol.ts";
import { codeFilesOf } from "../../../core/plugins/code_files.ts";
import { cacheFolder } from "../../../core/workspace/workspace.ts";
import type { Context } from "../context.ts";

type Remembered = Inventory & { readonly key: string; readonly warnings: readonly string[] };

const NOTHING: Inventory = { commands: [], tools: [], collisions: {}, imported: {} };

function recall(path: string, key: string): Remembered | null {
  const reading = readText(path);
  try {
    const remembered: Remembered | null = "text" in reading ? JSON.parse(reading.text) : null;
    return remembered?.key === key && isUnchanged(remembered.imported) ? remembered : null;
  } catch {
    return null;
  }
}

async function inventoryOf(files: readonly CodeFile[], context: Context): Promise<Inventory> {
  const path = join(cacheFolder(context.workspace), "lists", `${digest(context.workspace.cwd)}.json`);
  const key = digest(JSON.stringify([VERSION, files]));
  const remembered = context.showPanel ? null : recall(path, key);
  for (const message of remembered?.warnings ?? []) warn(context, message);
  if (remembered) return remembered;

  const { child: _, failed, ...loaded } = await (await import("./session.ts")).loadCode(files, context);
  // A file may have failed for a reason that no fingerprint shows, such as a package that is not installed yet.
  if (!failed.length && !context.showPanel) {
    (await import("../../../adapters/fs/write_file.ts")).writeCache(path, JSON.stringify({ ...loaded, key }));
  }
  return loaded;
}

export function noteWithheld({ showProgress = note }: Context): void {
  showProgress("this project has plugins or tools, which load only after `slash trust`");
}

/** What users' code offers, for a list. It is loaded only if a file of it, or one that it imports, has changed. */
export async function listCode(context: Context): Promise<Inventory> {
  const { files, withheld } = await answer(codeFilesOf(context.hosts, context.workspace), context);
  if (withheld.length) noteWithheld(context);
  return files.length ? await inventoryOf(files, context) : NOTHING;
}
