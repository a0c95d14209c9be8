import { join } from "node:path";
import { isHiddenName } from "../../base/paths.ts";
import { type HostFolder, type Layout, userFolderAt } from "../../model/place.ts";
import { pathFrom, type Workspace } from "../../workspace/workspace.ts";
import { NESTED_SKILLS } from "../shared/skill.ts";

/** Codex looks six folders deep, and in no hidden folder but the one that it unpacks its own skills into. */
export const CODEX_SKILLS: Layout = {
  ...NESTED_SKILLS,
  deepest: 6,
  enters: (folder) => !isHiddenName(folder) || folder === ".system",
};

export function codexHome(workspace: Workspace): HostFolder {
  return userFolderAt(workspace, pathFrom(workspace, "CODEX_HOME") ?? join(workspace.home, ".codex"));
}
