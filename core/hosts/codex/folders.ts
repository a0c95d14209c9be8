import { isHiddenName } from "../../base/paths.ts";
import { type HostFolder, hostHome, type Layout } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { NESTED_SKILLS } from "../shared/skill.ts";

/** Codex looks six folders deep, and in no hidden folder but the one that it unpacks its own skills into. */
export const CODEX_SKILLS: Layout = {
  ...NESTED_SKILLS,
  deepest: 6,
  enters: (folder) => !isHiddenName(folder) || folder === ".system",
};

export function codexHome(workspace: Workspace): HostFolder {
  return hostHome(workspace, "CODEX_HOME", ".codex");
}
