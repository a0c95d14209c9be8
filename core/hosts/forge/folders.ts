import { join } from "node:path";
import type { Asking } from "../../base/questions.ts";
import { folderNamedBy, type HostFolder, isInForce, userFolderAt } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** `$FORGE_CONFIG`, else `~/forge` if that exists, else `~/.forge`. Of those returned, one is in force. */
export function userFolders(workspace: Workspace): HostFolder[] {
  const named = folderNamedBy("FORGE_CONFIG", workspace);
  if (named) return [named];
  const older = join(workspace.home, "forge");
  const newer = userFolderAt(workspace, join(workspace.home, ".forge"));
  return [userFolderAt(workspace, older), { ...newer, unless: older }];
}

/** The one of `userFolders` that Forge uses. */
export function* userFolderInForce(workspace: Workspace): Asking<HostFolder> {
  const candidates = userFolders(workspace);
  return (yield* isInForce(candidates.at(-1)!)) ? candidates.at(-1)! : candidates[0]!;
}
