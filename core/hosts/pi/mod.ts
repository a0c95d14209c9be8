import { deferred, lazy } from "../../base/questions.ts";
import type { Host } from "../../model/host.ts";
import { type Place, placeIn, projectAndHome } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { MARKDOWN_WRITER } from "../shared/markdown_command.ts";
import { PLAIN_SKILL_WRITER, SKILL_BEHAVIOUR, skillFoldersIn } from "../shared/skill.ts";
import {
  piFolders,
  PLACEHOLDERS,
  PROMPTS,
  readPiSkill,
  readPrompt,
  SKILL_FILES,
  SKILL_FOLDERS,
  SKILL_PREFIX,
} from "./reader.ts";

const installedPlaces = deferred(async () => (await import("./on_demand.ts")).installedPlaces);
const packageAt = deferred(async () => (await import("./on_demand.ts")).packageAt);
const readSwitches = deferred(async () => (await import("./on_demand.ts")).readSwitches);

function places(workspace: Workspace): Place[] {
  const folders = piFolders(workspace);
  return [
    ...folders.map((folder) => placeIn(folder, "prompts", readPrompt, PROMPTS)),
    ...folders.flatMap((folder) => [
      placeIn(folder, "skills", readPiSkill, SKILL_FOLDERS),
      placeIn(folder, "skills", readPiSkill, SKILL_FILES),
    ]),
  ];
}

export const pi: Host = {
  id: "pi",
  title: "pi",
  hiddenFolders: [".pi"],
  read: readPrompt,
  places,
  installedPlaces,
  pluginAt: packageAt,
  // Most projects have a `package.json`, so only its contents tell whether it is the manifest of a package for pi.
  packaging: { manifests: [], mayBePlugin: (names) => names.has("package.json"), pathKeys: [] },
  skillSwitches: readSwitches,
  commandSwitches: readSwitches,
  skillPrefix: SKILL_PREFIX,
  alsoReads: (workspace) => skillFoldersIn(projectAndHome(workspace, ".agents"), SKILL_FOLDERS),
  nativeForSkills: { ...SKILL_BEHAVIOUR, required: ["description"], yaml: "strict" },
  native: {
    keys: ["description", "argument-hint"],
    yaml: "strict",
    fills: new RegExp(`${PLACEHOLDERS.source}|\\$\\d+`, "g"),
  },
  skillList: lazy(async () => (await import("./skill_list.ts")).skillList),
  skillWriter: { ...PLAIN_SKILL_WRITER, keepsUserOnly: true },
  writer: {
    ...MARKDOWN_WRITER,
    ignoresBackslash: true,
    folder: "prompts",
    positions: [(index) => `$${index + 1}`, (index) => `\${@:${index + 1}:1}`],
    slice: (index, count) => count === Infinity ? `\${@:${index + 1}}` : `\${@:${index + 1}:${count}}`,
    withDefault: (index, text) => `\${${index === null ? "@" : index + 1}:-${text}}`,
  },
};
