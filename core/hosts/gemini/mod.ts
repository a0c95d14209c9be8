import { lazy } from "../../base/questions.ts";
import { hasBom } from "../../base/source.ts";
import { type Fields, locate } from "../../formats/fields.ts";
import type { Violation } from "../../model/finding.ts";
import type { Host } from "../../model/host.ts";
import { type Place, placeIn, projectAndHome } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { PLAIN_SKILL_WRITER, readSkill, SKILL_BEHAVIOUR, skillFoldersIn, SKILLS } from "../shared/skill.ts";
import { extensionAt, extensionPlaces, geminiSkillSwitches, MANIFEST } from "./extensions.ts";
import { BRACE_WRITER, geminiFolders, readTomlCommand, TOML_COMMANDS } from "./reader.ts";

function places(workspace: Workspace): Place[] {
  const folders = geminiFolders(workspace);
  return [
    ...folders.map((folder) => placeIn(folder, "commands", readTomlCommand, TOML_COMMANDS)),
    ...folders.map((folder) => placeIn(folder, "skills", readSkill, SKILLS)),
  ];
}

function rejects(fields: Fields): Violation | null {
  if (!hasBom(fields.file)) return null;
  const message = "Gemini CLI skips a file that starts with a BOM";
  return { at: locate(fields), message, fix: "save it as UTF-8 without one" };
}

export const gemini: Host = {
  id: "gemini",
  title: "Gemini CLI",
  hiddenFolders: [".gemini"],
  read: readTomlCommand,
  places,
  installedPlaces: extensionPlaces,
  pluginAt: extensionAt,
  packaging: { manifests: [MANIFEST], pathKeys: [] },
  skillSwitches: geminiSkillSwitches,
  alsoReads: (workspace) => skillFoldersIn(projectAndHome(workspace, ".agents"), SKILLS),
  menu: { prefersBorrowed: true, overridesPluginSkills: true },
  nativeForSkills: SKILL_BEHAVIOUR,
  native: { keys: ["prompt", "description"], rejects, shellArguments: "quoted" },
  skillList: lazy(async () => (await import("./skill_list.ts")).skillList),
  skillWriter: PLAIN_SKILL_WRITER,
  writer: {
    folder: "commands",
    suffix: ".toml",
    tomlKey: "prompt",
    keys: ({ description }) => ({ description }),
    ...BRACE_WRITER,
  },
  mcpClient: { name: /gemini/i, fills: "required ones" },
};
