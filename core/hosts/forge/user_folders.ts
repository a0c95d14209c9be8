import { join } from "node:path";
import { type HostFolder, userFolderAt } from "../../model/place.ts";
import { pathFrom, type Workspace } from "../../workspace/workspace.ts";

/** `$FORGE_CONFIG`, else `~/forge` if that exists, else `~/.forge`. Of those returned, one is in force. */
export function userFolders(workspace: Workspace): HostFolder[] {
  const named = pathFrom(workspace, "FORGE_CONFIG");
  const older = join(workspace.home, "forge");
  if (named) return [userFolderAt(workspace, named)];
  return [userFolderAt(workspace, older), {
    ...userFolderAt(workspace, join(workspace.home, ".forge")),
    unless: older,
  }];
}
