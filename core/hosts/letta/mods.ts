import { join, resolve } from "node:path";
import { usageError } from "../../base/failure.ts";
import { type Asking, warn } from "../../base/questions.ts";
import { BUILT_INS } from "../../catalog/built_ins.ts";
import type { CodeStarter } from "../../model/host.ts";
import type { HostFolder } from "../../model/place.ts";
import { type CodeFile, MOD_COMMAND_ID } from "../../model/plugin_protocol.ts";
import { isSwitchedOn, showPath, type Workspace } from "../../workspace/workspace.ts";
import { codeFile, entriesIn } from "../shared/code_files.ts";
import { mapsIn, readRecord, textsIn } from "../shared/records.ts";

const MOD_FILE = /\.(m?js|tsx?)$/;

/** The mods that lie directly in a folder. */
function* looseMods(folder: string): Asking<string[]> {
  const entries = yield* entriesIn(folder);
  return entries.filter(({ path, isFolder }) => !isFolder && MOD_FILE.test(path)).map(({ path }) => path);
}

/** The mods of the enabled packages that `packages.json` lists. */
function* packagedMods(folder: string, workspace: Workspace): Asking<string[]> {
  const record = yield* readRecord(workspace, join(folder, "packages.json"), "its mods are left out");
  const packages = mapsIn(record?.values.packages).filter(({ enabled }) => enabled !== false);
  return packages.flatMap(({ root, entries }) => textsIn(entries).map((entry) => resolve(folder, String(root), entry)));
}

/** The user's mods, in the order that they load. A project has none. */
export function* findMods(home: HostFolder, workspace: Workspace): Asking<CodeFile[]> {
  if (isSwitchedOn(workspace, "LETTA_DISABLE_MODS")) return [];
  const olderFolder = join(home.path, "extensions");
  const older = yield* looseMods(olderFolder);
  if (older.length) {
    yield* warn(`${showPath(workspace, home.trustScope, olderFolder)} is the older name; move its files to mods/`);
  }
  const folder = join(home.path, "mods");
  const current = [...yield* looseMods(folder), ...yield* packagedMods(folder, workspace)];
  const asMod = (path: string) => codeFile("letta", "mod", path, home, workspace);
  return [...older.map((path) => ({ ...asMod(path), isOverridable: true })), ...current.map(asMod)];
}

/** What `slash new --mod` writes. */
export function starterMod(name: string): CodeStarter {
  if (!MOD_COMMAND_ID.test(name)) throw usageError(`"${name}" cannot be the name of a mod: use a-z, 0-9 and -`);
  if (BUILT_INS.has(name)) throw usageError(`"${name}" cannot be the name of a mod, since a built-in has it`);
  const text = `export default function activate(letta) {
  if (!letta.capabilities.commands) return;

  return letta.commands.register({
    id: "${name}",
    description: "Explain something in plain words",
    args: "[topic]",
    // A result may also be { type: "output", output } or { type: "handled" }.
    run: (ctx) => ({ type: "prompt", content: \`Explain \${ctx.args || "this project"} in plain words.\` }),
  });
}
`;
  return { path: `mods/${name}.ts`, text, isUserOnly: true, call: [`/${name}`] };
}
