// Tells the commands that someone keeps out of git, and that a copy would bring into it.
import { join } from "node:path";
import { isInside, relativePath, resolvePath } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import { inOwnCheckout } from "../../base/source.ts";
import { ignoredAmong } from "../../workspace/git_ignore.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { CommandToCopy } from "../conversion.ts";
import { isPathBatch } from "../copies/copy_comment.ts";
import type { Converted } from "../draft/convert_command.ts";

/** A folder that no ignore rule is likely to name. */
const NEUTRAL_FOLDER = "folder-of-a-command";

function* isIgnored(project: string, real: string, kind: "file" | "folder" = "file"): Asking<boolean> {
  return isInside(project, real) && (yield* ignoredAmong(project, [{ real, kind }])).length > 0;
}

/** Whether git ignores an original only because it ignores the host's whole folder, or the folder in the call. */
function* isIgnoredWithFolder({ entry, batch }: CommandToCopy, project: string, workspace: Workspace): Asking<boolean> {
  const folders = entry.host.places(workspace).map(({ path }) => path);
  if (isPathBatch(batch)) folders.push(resolvePath(project, batch.of, workspace.home));
  for (const path of folders.filter((folder) => isInside(folder, entry.path))) {
    const folder = yield* inspect(path);
    if (folder?.kind !== "folder" || !(yield* isIgnored(project, folder.real, "folder"))) continue;
    // A rule such as `*.local.md` still says what is personal in that folder.
    return !(yield* isIgnored(project, join(project, NEUTRAL_FOLDER, relativePath(path, entry.path))));
  }
  return false;
}

/** Whether git ignores the original and would track this first copy of it, which nobody has asked for. */
export function* isPersonal(command: CommandToCopy, copy: Converted, workspace: Workspace): Asking<boolean> {
  const { entry, root, isNamed, isOptional, earlierPaths } = command;
  if (!root || isNamed || earlierPaths?.length) return false;
  const { project } = inOwnCheckout(entry.trustScope);
  if (!(yield* isIgnored(project, entry.real))) return false;
  if (yield* isIgnored(copy.place.trustScope.project, copy.path)) return false;
  // People often ignore a host's whole folder, and a call for all that is in it means those commands.
  return isOptional || !(yield* isIgnoredWithFolder(command, project, workspace));
}
