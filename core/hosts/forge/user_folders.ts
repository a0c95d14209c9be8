import { join } from "node:path";
import { folderNamedBy, type HostFolder, userFolderAt } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** `$FORGE_CONFIG`, else `~/forge` if that exists, else `~/.forge`. Of those returned, one is in force. */
export function userFolders(workspace: Workspace): HostFolder[] {
  const named = folderNamedBy("FORGE_CONFIG", workspace);
  const older = join(workspace.home, "forge");
  if (named) return [named];
  return [userFolderAt(workspace, older), {
    ...userFolderAt(workspace, join(workspace.home, ".forge")),
    unless: older,
  }];
}
