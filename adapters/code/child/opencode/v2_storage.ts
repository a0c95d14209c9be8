import { join } from "node:path";
import { compareText } from "../../../../core/text.ts";
import { inspectPath, listFolder } from "../../../files.ts";
import { remove, writeWhole } from "../../../write_file.ts";
import { digest } from "../../fingerprint.ts";

interface Stored {
  readonly key: string;
  readonly value: unknown;
}

/** `ctx.storage`: a file a key, so that two runs at once lose nothing of each other's. */
export function storageFor(pluginId: string, stateFolder: string): object {
  const folder = join(stateFolder, "storage", digest(pluginId));
  const pathOf = (key: string) => join(folder, `${digest(String(key))}.json`);
  const read = async (path: string): Promise<Stored> => JSON.parse(await Deno.readTextFile(path));
  return {
    get: async (key: string) => inspectPath(pathOf(key)) ? (await read(pathOf(key))).value : undefined,
    set: (key: string, value: unknown) =>
      Promise.resolve().then(() =>
        writeWhole(pathOf(key), JSON.stringify({ version: 1, key, value }), { mode: 0o600 })
      ),
    remove: (key: string) => Promise.resolve(void remove(pathOf(key))),
    async scan({ prefix = "", after = "", limit = Infinity } = {}) {
      const names = listFolder(folder).filter(({ name }) => name.endsWith(".json"));
      const all = (await Promise.all(names.map(({ name }) => read(join(folder, name)))))
        .filter(({ key }) => key.startsWith(prefix) && (!after || key > after)).sort((a, b) =>
          compareText(a.key, b.key)
        );
      const entries = all.slice(0, limit).map(({ key, value }) => ({ key, value }));
      return { entries, ...all.length > limit && { next: entries.at(-1)!.key } };
    },
  };
}
