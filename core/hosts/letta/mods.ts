import { join, resolve } from "node:path";
import { type Asking, warn } from "../../ask.ts";
import { codeFile, entriesIn } from "../../code/code_files.ts";
import type { CodeFile } from "../../code/protocol.ts";
import { isRecord } from "../../formats/fields.ts";
import { jsonc } from "../../formats/libraries.ts";
import { orWarn, readGuarded } from "../../guard.ts";
import type { Base } from "../../host.ts";
import { isSwitchedOn, showPath, type World } from "../../world.ts";

function* looseMods(folder: string): Asking<string[]> {
  return (yield* entriesIn(folder)).filter(({ path, isFolder }) => !isFolder && /\.(m?js|tsx?)$/.test(path)).map((
    { path },
  ) => path);
}

function* packagedMods(folder: string, { ground }: Base, world: World): Asking<string[]> {
  const file = yield* readGuarded(world, ground, join(folder, "packages.json"));
  if (!file) return [];
  const { fields: { values: { packages } }, failure } = (yield* jsonc()).readJsonc(file);
  if (failure) throw failure;
  return [packages].flat().filter(isRecord).filter(({ enabled }) => enabled !== false).flatMap(({ root, entries }) =>
    [entries ?? []].flat().map((entry) => resolve(folder, String(root), String(entry)))
  );
}

/** The user's mods, in the order that they load. A project has none. */
export function* findMods(base: Base, world: World): Asking<CodeFile[]> {
  if (isSwitchedOn(world, "LETTA_DISABLE_MODS")) return [];
  const [olderFolder, folder] = [join(base.path, "extensions"), join(base.path, "mods")];
  const older = yield* looseMods(olderFolder);
  if (older.length) {
    yield* warn(`${showPath(world, base.ground, olderFolder)} is the older name; move its files to mods/`);
  }
  const packaged = yield* orWarn(packagedMods(folder, base, world), "its mods are left out");
  return [
    ...older.map((path) => ({ ...codeFile("letta", "mod", path, base, world), yields: true })),
    ...[...yield* looseMods(folder), ...packaged ?? []].map((path) => codeFile("letta", "mod", path, base, world)),
  ];
}
