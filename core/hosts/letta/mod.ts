import { basename, join, resolve } from "node:path";
import { compareAsDictionary } from "../../base/dictionary_order.ts";
import { usageError } from "../../base/failure.ts";
import { below } from "../../base/paths.ts";
import { type Asking, list, warn } from "../../base/questions.ts";
import { BUILT_INS } from "../../catalog/built_ins.ts";
import type { CodeStarter, Host } from "../../model/host.ts";
import {
  folderNamedBy,
  type HostFolder,
  hostHome,
  type Layout,
  type Place,
  placeIn,
  projectFolders,
} from "../../model/place.ts";
import { type CodeFile, MOD_COMMAND_ID } from "../../model/code/plugin_protocol.ts";
import { ALL_ARGUMENTS, type Syntax } from "../../template/syntax.ts";
import { isSwitchedOn, showPath, type Workspace } from "../../workspace/workspace.ts";
import { codeFile, entriesIn } from "../shared/code_files.ts";
import { MARKDOWN_WRITER, markdownReader } from "../shared/markdown_command.ts";
import { mapsIn, readRecord, textsIn } from "../shared/records.ts";
import { PLAIN_SKILL_WRITER, SKILL_BEHAVIOUR, skillReader, SKILLS } from "../shared/skill.ts";

const SYNTAX: Syntax = {
  placeholders: /\$ARGUMENTS/g,
  meaning: () => ALL_ARGUMENTS,
  digits: { first: 1 },
  blocks: ["inline"],
};

/** A subfolder is no part of the name. */
const LAYOUT: Layout = { suffix: ".md", nested: true, nameOf: (stem) => basename(stem), foundBy: "listing" };

const read = markdownReader({
  dropsJunk: true,
  isVerbatim: true,
  describesByFirstLine: true,
  define: () => ({ syntax: () => SYNTAX }),
});

function userFolder(workspace: Workspace): HostFolder {
  return hostHome(workspace, "LETTA_CONFIG_DIR", ".letta");
}

/** A skill with no `id` or `name` is named after its path below the folder of skills. */
const SKILL_LAYOUT: Layout = { ...SKILLS, nested: true, ignoresCase: true };

const readLettaSkill = skillReader({
  nameKeys: ["id", "name"],
  canHide: true,
  variables: (folder) => new Map([["<SKILL_DIR>", folder]]),
});

function places(workspace: Workspace): Place[] {
  const project = projectFolders(workspace);
  const user = userFolder(workspace);
  return [
    ...project.map((folder) => placeIn(folder, ".commands", read, LAYOUT)),
    placeIn(user, "commands", read, LAYOUT),
    ...project.map((folder) => placeIn(folder, ".skills", readLettaSkill, SKILL_LAYOUT)),
    placeIn(user, "skills", readLettaSkill, SKILL_LAYOUT),
  ];
}

function* memorySkillPlaces(home: HostFolder, folder: string): Asking<Place[]> {
  const agents = yield* list(below(home.path, folder));
  return agents.map(({ name }) => placeIn(home, `${folder}/${name}/memory/skills`, readLettaSkill, SKILL_LAYOUT));
}

/** Each of the user's agents keeps skills of its own in its memory, whether it runs on a server or locally. */
function* agentSkillPlaces(workspace: Workspace): Asking<Place[]> {
  const user = userFolder(workspace);
  const backend = folderNamedBy("LETTA_LOCAL_BACKEND_DIR", workspace) ??
    { ...user, path: below(user.path, "lc-local-backend") };
  return [...yield* memorySkillPlaces(user, "agents"), ...yield* memorySkillPlaces(backend, "memfs")];
}

const MOD_FILE = /\.(m?js|tsx?)$/;

/** The mods that lie directly in a folder, in the order of a dictionary, as Letta Code loads them. */
function* looseMods(folder: string): Asking<string[]> {
  const entries = yield* entriesIn(folder);
  const paths = entries.filter(({ path, isFolder }) => !isFolder && MOD_FILE.test(path)).map(({ path }) => path);
  return paths.sort(compareAsDictionary);
}

/** The mods of the enabled packages that `packages.json` lists. */
function* packagedMods(folder: string, workspace: Workspace): Asking<string[]> {
  const record = yield* readRecord(workspace, join(folder, "packages.json"), "its mods are left out");
  const packages = mapsIn(record?.values.packages).filter(({ enabled }) => enabled !== false);
  return packages.flatMap(({ root, entries }) => textsIn(entries).map((entry) => resolve(folder, String(root), entry)));
}

/** The user's mods, in the order that they load. A project has none. */
function* findMods(workspace: Workspace): Asking<CodeFile[]> {
  if (["LETTA_DISABLE_MODS", "LETTA_DISABLE_EXTENSIONS"].some((name) => isSwitchedOn(workspace, name))) return [];
  const home = userFolder(workspace);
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
function starterMod(name: string): CodeStarter {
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

export const letta: Host = {
  id: "letta",
  title: "Letta Code",
  hiddenFolders: [".commands", ".skills"],
  read,
  code: {
    files: findMods,
    hasEvents: true,
    toolFolders: "~/.letta/mods",
    starterOption: "mod",
    starter: starterMod,
  },
  places,
  installedPlaces: agentSkillPlaces,
  // Letta Code looks in the current folder alone.
  alsoReads: ({ cwd }) => [{ path: below(cwd, ".agents/skills"), layout: SKILL_LAYOUT }],
  menu: { prefersBorrowed: true },
  nativeForSkills: { ...SKILL_BEHAVIOUR, required: [] },
  native: {
    keys: ["description", "argument-hint"],
    fills: /\$[1-9]|\$ARGUMENTS/g,
    runs: /!`[^`]+`/g,
    shellArguments: "pasted",
  },
  skillWriter: { ...PLAIN_SKILL_WRITER, skillFolder: "${CLAUDE_SKILL_DIR}", keepsUserOnly: true },
  writer: {
    ...MARKDOWN_WRITER,
    ignoresBackslash: true,
    positions: [(index) => `$${index + 1}`],
    block: (command) => `!\`${command}\``,
  },
};
