import { join, resolve } from "node:path";
import { isRecord } from "../../base/is_record.ts";
import { orWarn } from "../../base/or_warn.ts";
import { type Asking, warn } from "../../base/questions.ts";
import { jsonc } from "../../formats/libraries.ts";
import type { HostFolder } from "../../model/place.ts";
import type { CodeFile } from "../../model/plugin_protocol.ts";
import { readGuarded } from "../../workspace/read_source.ts";
import { isSwitchedOn, showPath, type Workspace } from "../../workspace/workspace.ts";
import { codeFile, entriesIn } from "../shared/code_files.ts";

function* looseMods(folder: string): Asking<string[]> {
  return (yield* entriesIn(folder)).filter(({ path, isFolder }) => !isFolder && /\.(m?js|tsx?)$/.test(path)).map((
    { path },
  ) => path);
}

function* packagedMods(folder: string, { trustScope }: HostFolder, workspace: Workspace): Asking<string[]> {
  const file = yield* readGuarded(workspace, trustScope, join(folder, "packages.json"));
  if (!file) return [];
  const { fields: { values: { packages } }, failure } = (yield* jsonc()).readJsonc(file);
  if (failure) throw failure;
  return [packages].flat().filter(isRecord).filter(({ enabled }) => enabled !== false).flatMap(({ root, entries }) =>
    [entries ?? []].flat().map((entry) => resolve(folder, String(root), String(entry)))
  );
}

/** The user's mods, in the order that they load. A project has none. */
export function* findMods(base: HostFolder, workspace: Workspace): Asking<CodeFile[]> {
  if (isSwitchedOn(workspace, "LETTA_DISABLE_MODS")) return [];
  const [olderFolder, folder] = [join(base.path, "extensions"), join(base.path, "mods")];
  const older = yield* looseMods(olderFolder);
  if (older.length) {
    yield* warn(`${showPath(workspace, base.trustScope, olderFolder)} is the older name; move its files to mods/`);
  }
  const packaged = yield* orWarn(packagedMods(folder, base, workspace), "its mods are left out");
  return [
    ...older.map((path) => ({ ...codeFile("letta", "mod", path, base, workspace), yields: true })),
    ...[...yield* looseMods(folder), ...packaged ?? []].map((path) => codeFile("letta", "mod", path, base, workspace)),
  ];
}
