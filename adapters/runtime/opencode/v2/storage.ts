import { join } from "node:path";
import { messageOf } from "../../../../core/base/failure.ts";
import { compareText } from "../../../../core/base/text.ts";
import { listFolder } from "../../../fs/files.ts";
import { writeWhole } from "../../../fs/write_file.ts";
import { delay } from "../../../process/time.ts";
import { digest } from "../../../plugins/fingerprint.ts";

const PRIVATE_FOLDER_MODE = 0o700;
const PRIVATE_FILE_MODE = 0o600;

interface StoredEntry {
  readonly key: string;
  readonly value: unknown;
}

/** A missing file is no fault: a key may never have been set, and another run may remove it at any moment. */
function ignoreMissing(error: unknown): undefined {
  if (!(error instanceof Deno.errors.NotFound)) throw error;
}

async function readEntry(path: string): Promise<StoredEntry | undefined> {
  const text = await Deno.readTextFile(path).catch(ignoreMissing);
  if (text === undefined) return undefined;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`the stored value in ${path} is damaged: ${messageOf(error)}`);
  }
}

async function readAllEntries(folder: string): Promise<StoredEntry[]> {
  const entries: StoredEntry[] = [];
  // The files are read one at a time, since a plugin may have more keys than a process may have open files.
  for (const { name } of listFolder(folder)) {
    if (!name.endsWith(".json")) continue;
    const entry = await readEntry(join(folder, name));
    if (entry) entries.push(entry);
  }
  return entries;
}

/** One page of the entries, sorted by key. If there are more, `next` is the `after` for the following page. */
async function scan(folder: string, { prefix = "", after = "", limit = Infinity } = {}): Promise<object> {
  const all = await readAllEntries(folder);
  const matches = all.filter(({ key }) => key.startsWith(prefix) && (!after || key > after));
  matches.sort((a, b) => compareText(a.key, b.key));
  const entries = matches.slice(0, limit).map(({ key, value }) => ({ key, value }));
  return matches.length > limit ? { entries, next: entries.at(-1)?.key } : { entries };
}

/**
 * A plugin's `ctx.storage`. Each key has its own file, so that two runs at once do not undo each other's changes. Files
 * are written and removed synchronously, so that a change is made even if the plugin does not await it.
 */
export function createStorage(pluginId: string, stateFolder: string): object {
  const folder = join(stateFolder, "storage", digest(pluginId));
  const pathOf = (key: string) => join(folder, `${digest(String(key))}.json`);
  return {
    async get(key: string) {
      const entry = await readEntry(pathOf(key));
      return entry?.value;
    },
    async set(key: string, value: unknown) {
      Deno.mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER_MODE });
      writeWhole(pathOf(key), JSON.stringify({ version: 1, key, value }), { mode: PRIVATE_FILE_MODE });
      // A plugin that writes in a loop must still hear a signal, or it would be killed in the middle of a write.
      await delay(0);
    },
    remove(key: string) {
      try {
        Deno.removeSync(pathOf(key));
        return Promise.resolve();
      } catch (error) {
        return Promise.reject(error).catch(ignoreMissing);
      }
    },
    scan: (options?: object) => scan(folder, options),
  };
}
