import { deferred } from "../../base/questions.ts";
import type { Host } from "../../model/host.ts";
import { type Place, placeIn } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { geminiFolders, readTomlCommand, TOML_COMMANDS } from "./reader.ts";
import { geminiTarget } from "./target.ts";
import {
  PLAIN_SKILL_WRITER,
  projectAndHome,
  readSkill,
  SKILL_BEHAVIOUR,
  skillFoldersIn,
  SKILLS,
} from "../shared/skill.ts";

function places(workspace: Workspace): Place[] {
  const folders = geminiFolders(workspace);
  return [
    ...folders.map((folder) => placeIn(folder, "commands", readTomlCommand, TOML_COMMANDS)),
    ...folders.map((folder) => placeIn(folder, "skills", readSkill, SKILLS)),
  ];
}

export const gemini: Host = {
  id: "gemini",
  title: "Gemini CLI",
  hiddenFolders: [".gemini"],
  read: readTomlCommand,
  places,
  installedPlaces: deferred(async () => (await import("./extensions.ts")).extensionPlaces),
  pluginAt: deferred(async () => (await import("./extensions.ts")).extensionAt),
  packaging: {
    manifests: ["gemini-extension.json"],
    pathKeys: [],
  },
  skillSwitches: deferred(async () => (await import("./extensions.ts")).geminiSkillSwitches),
  alsoReads: (workspace) => skillFoldersIn(projectAndHome(workspace, ".agents"), SKILLS),
  nativeForSkills: SKILL_BEHAVIOUR,
  native: { keys: ["prompt", "description"], rejectsBom: true, shellArguments: "quoted" },
  skillWriter: PLAIN_SKILL_WRITER,
  writer: {
    folder: "commands",
    suffix: ".toml",
    tomlKey: "prompt",
    keys: ({ description }) => ({ description }),
    all: "{{args}}",
    block: (command) => `!{${command}}`,
    reference: (path) => `@{${path}}`,
    mayRun: /!\{/,
    mayRead: /@\{([^}]*)/g,
  },
  target: geminiTarget,
  mcpClient: { name: /gemini/i, fills: "required ones" },
};
