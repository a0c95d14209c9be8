import { deferred } from "../../base/questions.ts";
import type { Host } from "../../model/host.ts";
import { type Place, placeIn } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { CURSOR_COMMANDS, readCursorCommand } from "./reader.ts";
import {
  NESTED_SKILLS,
  PLAIN_SKILL_WRITER,
  projectAndHome,
  readSkill,
  SKILL_BEHAVIOUR,
  skillFoldersIn,
} from "../shared/skill.ts";
import { describingKeys } from "../shared/writers.ts";

function places(workspace: Workspace): Place[] {
  const folders = projectAndHome(workspace, ".cursor");
  return [
    ...folders.map((folder) => placeIn(folder, "commands", readCursorCommand, CURSOR_COMMANDS)),
    ...folders.map((folder) => placeIn(folder, "skills", readSkill, NESTED_SKILLS)),
  ];
}

function alsoReads(workspace: Workspace): Pick<Place, "path" | "layout">[] {
  const folders = [".agents", ".claude", ".codex"].flatMap((name) => projectAndHome(workspace, name));
  return skillFoldersIn(folders, NESTED_SKILLS);
}

export const cursor: Host = {
  id: "cursor",
  title: "Cursor",
  hiddenFolders: [".cursor"],
  read: readCursorCommand,
  places,
  installedPlaces: deferred(async () => (await import("./plugins.ts")).cursorPluginPlaces),
  pluginAt: deferred(async () => (await import("./plugins.ts")).cursorPluginAt),
  packaging: {
    manifests: [".cursor-plugin/plugin.json"],
    pathKeys: ["commands", "skills"],
  },
  alsoReads,
  mcpClient: { name: /cursor/i },
  nativeForSkills: SKILL_BEHAVIOUR,
  native: { keys: ["description", "argument-hint"] },
  skillWriter: { ...PLAIN_SKILL_WRITER, keepsUserOnly: true },
  writer: { folder: "commands", suffix: ".md", keys: describingKeys, all: "$ARGUMENTS" },
};
