import { flag } from "../agents/program_arguments.ts";
import { deferred } from "../base/questions.ts";
import type { Host } from "../model/host.ts";
import { type Place, placeIn } from "../model/place.ts";
import type { Target } from "../model/target.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { geminiFolders, readTomlCommand, TOML_COMMANDS } from "./gemini/reader.ts";
import {
  PLAIN_SKILL_WRITER,
  projectAndHome,
  readSkill,
  SKILL_BEHAVIOUR,
  skillFoldersIn,
  SKILLS,
} from "./shared/skill.ts";

function places(workspace: Workspace): Place[] {
  const folders = geminiFolders(workspace);
  return [
    ...folders.map((folder) => placeIn(folder, "commands", readTomlCommand, TOML_COMMANDS)),
    ...folders.map((folder) => placeIn(folder, "skills", readSkill, SKILLS)),
  ];
}

const target: Target = {
  id: "gemini",
  providers: ["google"],
  takesSystem: true,
  readsFolders: "at start",
  // It splits its list of folders at commas, and trims each.
  folderSyntax: /,|\s$/,
  // Gemini CLI always expands piped text, so even a single prompt goes over ACP.
  acp: ({ model, system, skillFolders }, { systemFile }) => ({
    argv: ["gemini", "--acp", ...flag("--model", model), ...flag("--include-directories", skillFolders.join(","))],
    env: { GEMINI_SYSTEM_MD: system ? systemFile : undefined },
  }),
};

export const gemini: Host = {
  id: "gemini",
  title: "Gemini CLI",
  hiddenFolders: [".gemini"],
  read: readTomlCommand,
  places,
  installedPlaces: deferred(async () => (await import("./gemini/extensions.ts")).extensionPlaces),
  pluginAt: deferred(async () => (await import("./gemini/extensions.ts")).extensionAt),
  packaging: {
    manifests: ["gemini-extension.json"],
    pathKeys: [],
  },
  skillSwitches: deferred(async () => (await import("./gemini/extensions.ts")).geminiSkillSwitches),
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
  },
  target,
  mcpClient: { name: /gemini/i, fills: "required ones" },
};
