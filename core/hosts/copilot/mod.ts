import { join } from "node:path";
import { below } from "../../base/paths.ts";
import { lazy } from "../../base/questions.ts";
import type { Host } from "../../model/host.ts";
import {
  type HostFolder,
  type Place,
  placeIn,
  projectAndHome,
  projectFolders,
  userFolderAt,
} from "../../model/place.ts";
import { LONGEST_DESCRIPTION } from "../../model/skill_format.ts";
import { configHome, type Workspace } from "../../workspace/workspace.ts";
import { describingKeys } from "../shared/markdown_command.ts";
import { NESTED_SKILLS, PLAIN_SKILL_WRITER, readSkill, SKILL_BEHAVIOUR, skillFoldersIn } from "../shared/skill.ts";
import { SKILL_WRITER } from "../shared/skill_syntax.ts";
import { copilotHome, installedPlaces, pluginAt, skillSwitches } from "./installed.ts";
import { PROMPT_FILES, readPrompt } from "./prompts.ts";

function applicationSettings(workspace: Workspace): string {
  if (workspace.os === "darwin") return join(workspace.home, "Library", "Application Support");
  const onWindows = workspace.os === "windows" ? workspace.env("APPDATA") : undefined;
  return onWindows || configHome(workspace);
}

/** VS Code's default profile, which holds the user's prompt files. */
function editorProfile(workspace: Workspace): HostFolder {
  return userFolderAt(workspace, join(applicationSettings(workspace), "Code", "User"));
}

function places(workspace: Workspace): Place[] {
  const project = projectFolders(workspace, ".github");
  return [
    ...[...project, editorProfile(workspace)].map((folder) => placeIn(folder, "prompts", readPrompt, PROMPT_FILES)),
    ...[...project, copilotHome(workspace)].map((folder) => placeIn(folder, "skills", readSkill, NESTED_SKILLS)),
  ];
}

/** Of Claude Code's files Copilot reads the project's, and not the user's. */
function alsoReads(workspace: Workspace): Pick<Place, "path" | "layout">[] {
  const claude = projectFolders(workspace, ".claude");
  return [
    ...skillFoldersIn([...projectAndHome(workspace, ".agents"), ...claude], NESTED_SKILLS),
    ...claude.map(({ path }) => ({ path: below(path, "commands"), layout: { suffix: ".md" } })),
  ];
}

export const copilot: Host = {
  id: "copilot",
  title: "Copilot",
  hiddenFolders: [".github"],
  read: readPrompt,
  places,
  installedPlaces,
  pluginAt,
  packaging: {
    manifests: [".github/plugin/plugin.json"],
    // Other programs have a `plugin.json` too.
    furtherManifests: (names) => names.has("commands") || names.has("skills") ? ["plugin.json"] : [],
    pathKeys: ["commands", "skills"],
  },
  skillSwitches,
  alsoReads,
  menu: { overridesPluginSkills: true, longestDescription: LONGEST_DESCRIPTION },
  mcpClient: { name: /copilot/i },
  nativeForSkills: { ...SKILL_BEHAVIOUR, required: ["name"] },
  native: { keys: ["name", "description", "argument-hint", "agent", "mode", "model", "tools"] },
  // The agent called "agent" is the default, so to name that one is to name none.
  routingForCopy: (routing) => routing.agent === "agent" ? { ...routing, agent: null } : routing,
  skillList: lazy(async () => (await import("./skill_list.ts")).skillList),
  skillWriter: {
    ...PLAIN_SKILL_WRITER,
    all: SKILL_WRITER.all,
    positions: SKILL_WRITER.positions?.slice(0, 1),
    keepsUserOnly: true,
  },
  writer: {
    folder: "prompts",
    suffix: PROMPT_FILES.suffix,
    keys: (metadata) => ({
      name: metadata.name,
      ...describingKeys(metadata),
      agent: metadata.agent,
      model: metadata.model,
    }),
    all: "$ARGUMENTS",
    named: (name) => `\${input:${name}}`,
    root: "${workspaceFolder}",
    // Copilot has neither providers in its names, nor the aliases of Claude Code.
    models: /^(?!(?:sonnet|opus|haiku|opusplan|default)(?:\[\w+\])?$)[^/]+$/,
  },
};
