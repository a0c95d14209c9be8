// Tells the commands that someone keeps out of git, and that a copy would bring into it.
import { join } from "node:path";
import { collect } from "../../base/collect.ts";
import { isInside, relativePath, resolvePath } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import { inOwnCheckout } from "../../base/source.ts";
import { ignoredAmong } from "../../workspace/git_ignore.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { CommandToCopy } from "../conversion.ts";
import { isPathBatch } from "../copies/copy_comment.ts";
import type { EarlierCopy } from "../copies/earlier_copies.ts";
import type { Converted } from "../draft/convert_command.ts";

/** A folder that no ignore rule is likely to name. */
const NEUTRAL_FOLDER = "folder-of-a-command";

function isUnasked({ root, isNamed, earlierPaths }: CommandToCopy): boolean {
  return Boolean(root) && !isNamed && !earlierPaths?.length;
}

function* isIgnored(project: string, real: string, kind: "file" | "folder" = "file"): Asking<boolean> {
  return isInside(project, real) && (yield* ignoredAmong(project, [{ real, kind }])).length > 0;
}

export function isIgnoredCopy({ place, path }: Converted): Asking<boolean> {
  return isIgnored(place.trustScope.project, path);
}

/** Whether git ignores each of these copies, which lie in one project or at home. */
export function* areAllIgnored(copies: readonly EarlierCopy[]): Asking<boolean> {
  const { project } = copies[0]!.entry.trustScope;
  if (!copies.every(({ root, entry }) => root && isInside(project, entry.real))) return false;
  const ignored = yield* ignoredAmong(project, copies.map(({ entry }) => ({ real: entry.real, kind: "file" })));
  return ignored.length === copies.length;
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

/** The real paths of the originals that git ignores, among those that get a first copy which nobody has asked for. */
export function* ignoredOriginals(commands: readonly CommandToCopy[]): Asking<Set<string>> {
  const byProject = Map.groupBy(commands.filter(isUnasked), ({ entry }) => inOwnCheckout(entry.trustScope).project);
  const ignored = yield* collect(byProject, ([project, own]) => {
    const paths = own.map(({ entry }) => entry.real).filter((real) => isInside(project, real));
    return ignoredAmong(project, paths.map((real) => ({ real, kind: "file" })));
  });
  return new Set(ignored);
}

/** Whether git would track the first copy, which nobody has asked for, of an original that git ignores. */
export function* isPersonal(command: CommandToCopy, copy: Converted, workspace: Workspace): Asking<boolean> {
  const { entry, isOptional } = command;
  if (!isUnasked(command)) return false;
  const { project } = inOwnCheckout(entry.trustScope);
  if (yield* isIgnoredCopy(copy)) return false;
  // People often ignore a host's whole folder, and a call for all that is in it means those commands.
  return isOptional || !(yield* isIgnoredWithFolder(command, project, workspace));
}
