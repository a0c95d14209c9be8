import { basename } from "node:path";
import { below } from "../../base/paths.ts";
import { type Asking, list } from "../../base/questions.ts";
import type { Host } from "../../model/host.ts";
import { type HostFolder, hostHome, type Layout, type Place, placeIn, projectFolders } from "../../model/place.ts";
import { ALL_ARGUMENTS, type Syntax } from "../../template/syntax.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { describingKeys, markdownReader } from "../shared/markdown_command.ts";
import { PLAIN_SKILL_WRITER, SKILL_BEHAVIOUR, skillReader, SKILLS } from "../shared/skill.ts";
import { findMods, starterMod } from "./mods.ts";
import { lettaTarget } from "./target.ts";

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
const SKILL_LAYOUT: Layout = { ...SKILLS, nested: true };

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

/** Each of the user's agents keeps skills of its own in its memory. */
function* agentSkillPlaces(workspace: Workspace): Asking<Place[]> {
  const user = userFolder(workspace);
  const agents = yield* list(below(user.path, "agents"));
  return agents.map(({ name }) => placeIn(user, `agents/${name}/memory/skills`, readLettaSkill, SKILL_LAYOUT));
}

export const letta: Host = {
  id: "letta",
  title: "Letta Code",
  hiddenFolders: [".commands", ".skills"],
  read,
  code: {
    files: (workspace) => findMods(userFolder(workspace), workspace),
    hasEvents: true,
    toolFolders: "~/.letta/mods",
    starterOption: "mod",
    starter: starterMod,
  },
  places,
  installedPlaces: agentSkillPlaces,
  // Letta Code looks in the current folder alone.
  alsoReads: ({ cwd }) => [{ path: below(cwd, ".agents/skills"), layout: SKILL_LAYOUT }],
  nativeForSkills: { ...SKILL_BEHAVIOUR, required: [] },
  native: {
    keys: ["description", "argument-hint"],
    fills: /\$[1-9]|\$ARGUMENTS/g,
    runs: /!`[^`]+`/g,
    shellArguments: "pasted",
  },
  skillWriter: { ...PLAIN_SKILL_WRITER, skillFolder: "${CLAUDE_SKILL_DIR}", keepsUserOnly: true },
  writer: {
    folder: "commands",
    suffix: ".md",
    keys: describingKeys,
    all: "$ARGUMENTS",
    positions: [(index) => `$${index + 1}`],
    block: (command) => `!\`${command}\``,
  },
  target: lettaTarget,
};
