// Notes which files and folders users' code reads while it loads. What the code offers may have come from them.
import fs from "node:fs";
import fsPromises from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { patchedModules } from "./loader/supplied_modules.ts";
import { propertiesOf, type UserFunction } from "./user_values.ts";

const READERS = ["readFile", "readFileSync", "readTextFile", "readdir", "readdirSync", "existsSync"];

/** Where the paths go while a file is loading. */
let pathsRead: Set<string> | null = null;

function noteRead(path: unknown): void {
  if (typeof path === "string") pathsRead?.add(resolve(path));
  else if (path instanceof URL) pathsRead?.add(fileURLToPath(path));
}

patchedModules.add("fs").add("fs/promises");
// `Bun.file` reads through `Deno`.
for (const module of new Set([fs, fs.promises, fsPromises, Deno].map(propertiesOf))) {
  for (const name of READERS.filter((name) => name in module)) {
    module[name] = new Proxy(module[name] as UserFunction, {
      apply(read, self, values) {
        noteRead(values[0]);
        return Reflect.apply(read, self, values);
      },
    });
  }
}

/** Runs `load`, and adds to `paths` what it reads, even if it then fails. */
export async function notingReads(paths: Set<string>, load: () => Promise<void>): Promise<void> {
  pathsRead = paths;
  try {
    await load();
  } finally {
    pathsRead = null;
  }
}
