import { lazy } from "../../base/questions.ts";
import type { Host } from "../../model/host.ts";
import { type Place, placeIn, projectAndHome, projectFolders } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { MARKDOWN_WRITER } from "../shared/markdown_command.ts";
import { CODEX_POLICY, PLAIN_SKILL_WRITER, SKILL_BEHAVIOUR, skillFoldersIn } from "../shared/skill.ts";
import { CODEX_SKILLS, codexHome } from "./folders.ts";
import { installedPlaces, OWN_MANIFEST, pluginAt } from "./installed.ts";
import { readPrompt } from "./prompts.ts";
import { readCodexSkill, rejectSkill, skillSwitches, skipLinkedFile } from "./skills.ts";

/** Codex no longer reads its custom prompts, so slash is a way to keep them in use. */
function places(workspace: Workspace): Place[] {
  const folders = [...projectFolders(workspace, ".codex"), codexHome(workspace)];
  return [
    ...folders.map((folder) => ({ ...placeIn(folder, "prompts", readPrompt, { suffix: ".md" }), isRetired: true })),
    ...folders.map((folder) => placeIn(folder, "skills", readCodexSkill, CODEX_SKILLS)),
  ];
}

export const codex: Host = {
  id: "codex",
  title: "Codex",
  hiddenFolders: [".codex"],
  read: readPrompt,
  places,
  installedPlaces,
  pluginAt,
  packaging: {
    manifests: [OWN_MANIFEST],
    pathKeys: ["skills"],
    // Codex searches this folder anyway, so to name it is harmless.
    mayBeMissing: (path) => path === "skills",
  },
  skillSwitches,
  alsoReads: (workspace) => skillFoldersIn(projectAndHome(workspace, ".agents"), CODEX_SKILLS),
  dropsNamesakes: true,
  menu: { skips: skipLinkedFile },
  nativeForSkills: {
    ...SKILL_BEHAVIOUR,
    required: ["description"],
    rejects: rejectSkill,
    yaml: "forgives colons and brackets",
  },
  native: {
    keys: ["description", "argument-hint", "argument_hint"],
    fills: /(?<!\$)\$(?:[1-9]|[A-Z][A-Z\d_]*)/g,
  },
  skillList: lazy(async () => (await import("./skill_list.ts")).skillList),
  skillWriter: { ...PLAIN_SKILL_WRITER, takesCommands: true, keepsUserOnly: true, policyFile: CODEX_POLICY },
  writer: {
    ...MARKDOWN_WRITER,
    folder: "prompts",
    positions: [(index) => `$${index + 1}`],
    named: (name) => `$${name}`,
  },
  mcpClient: { name: /codex/i },
};
