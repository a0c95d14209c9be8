import { below, isHiddenName } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import { type HostFolder, hostHome, type Layout } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type HostRecord, readRecord } from "../shared/records.ts";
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

export function readConfiguration({ path }: HostFolder, workspace: Workspace): Asking<HostRecord | null> {
  return readRecord(workspace, below(path, "config.toml"), "what it says of plugins and skills is left out");
}
