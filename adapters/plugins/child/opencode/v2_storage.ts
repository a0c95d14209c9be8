import { join } from "node:path";
import { messageOf } from "../../../../core/base/failure.ts";
import { compareText } from "../../../../core/base/text.ts";
import { listFolder } from "../../../fs/files.ts";
import { writeWhole } from "../../../fs/write_file.ts";
import { delay } from "../../../process/time.ts";
import { digest } from "../../fingerprint.ts";

interface Stored {
  readonly key: string;
  readonly value: unknown;
}

/** A key may never have been set, and another run may remove it at any moment. */
function ignoreMissing(error: unknown): undefined {
  if (!(error instanceof Deno.errors.NotFound)) throw error;
}

async function read(path: string): Promise<Stored | undefined> {
  const text = await Deno.readTextFile(path).catch(ignoreMissing);
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch (error) {
    throw new Error(`the stored value in ${path} is damaged: ${messageOf(error)}`);
  }
}

async function readAll(folder: string): Promise<Stored[]> {
  const all: Stored[] = [];
  // One at a time, since a plugin may have more keys than a process may have open files.
  for (const { name } of listFolder(folder)) {
    const stored = name.endsWith(".json") ? await read(join(folder, name)) : undefined;
    if (stored) all.push(stored);
  }
  return all;
}

/** `ctx.storage`: a file a key, so that two runs at once lose nothing of each other's. */
export function storageFor(pluginId: string, stateFolder: string): object {
  const folder = join(stateFolder, "storage", digest(pluginId));
  const pathOf = (key: string) => join(folder, `${digest(String(key))}.json`);
  return {
    get: async (key: string) => (await read(pathOf(key)))?.value,
    async set(key: string, value: unknown) {
      // The write is synchronous, so that it happens even if the plugin does not await it.
      Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeWhole(pathOf(key), JSON.stringify({ version: 1, key, value }), { mode: 0o600 });
      // A plugin that writes in a loop must still hear a signal, or it would be killed in the middle of a write.
      await delay(0);
    },
    remove: (key: string) => new Promise((resolve) => resolve(Deno.removeSync(pathOf(key)))).catch(ignoreMissing),
    async scan({ prefix = "", after = "", limit = Infinity } = {}) {
      const matches = (await readAll(folder)).filter(({ key }) => key.startsWith(prefix) && (!after || key > after));
      matches.sort((a, b) => compareText(a.key, b.key));
      const entries = matches.slice(0, limit).map(({ key, value }) => ({ key, value }));
      return { entries, ...matches.length > limit && { next: entries.at(-1)?.key } };
    },
  };
}
