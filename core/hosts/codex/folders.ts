import { isHiddenName } from "../../base/paths.ts";
import { type HostFolder, hostHome, type Layout } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { NESTED_SKILLS } from "../shared/skill.ts";

/** The folder among the user's skills that Codex unpacks its own into. */
export const SYSTEM_FOLDER = ".system";

/** Codex looks six folders deep, and in no hidden folder but its own. */
export const CODEX_SKILLS: Layout = {
  ...NESTED_SKILLS,
  deepest: 6,
  enters: (folder) => !isHiddenName(folder) || folder === SYSTEM_FOLDER,
};

export function codexHome(workspace: Workspace): HostFolder {
  return hostHome(workspace, "CODEX_HOME", ".codex");
}
