import { Failure } from "../../base/failure.ts";
import { isInside, relativePath } from "../../base/paths.ts";
import { askGit, type Asking, inspect, intercept, type PathInfo } from "../../base/questions.ts";
import { inOwnCheckout, type TrustScope } from "../../base/source.ts";
import type { Command } from "../../model/command.ts";
import type { Entry } from "../../model/entry.ts";
import { ignoredAmong } from "../../workspace/git_ignore.ts";
import { isInHostFolder, isPrivate } from "../../workspace/private_paths.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";

/** Opens a command, and adds to `paths` those of the files that this reads. */
function openNoting({ definition }: Entry, paths: string[]): Asking<Command> {
  return intercept(definition.open(), function* (question) {
    if (question.kind === "read") paths.push(question.path);
    return yield question;
  });
}

/** Why the project does not share a file, as a phrase such as "is hidden". Null for a shared file. */
function* whyNotShared(file: PathInfo, trustScope: TrustScope, workspace: Workspace): Asking<string | null> {
  const { project } = trustScope;
  if (!isInside(project, file.real)) return "lies outside the project";
  if (isPrivate(workspace, trustScope, file.real)) {
    const tracked = yield* askGit({ query: "tracked", project, paths: [relativePath(project, file.real)] });
    return tracked?.length ? null : "is hidden";
  }
  if (isInHostFolder(workspace, project, file.real)) return null;
  const ignored = yield* ignoredAmong(project, [file]);
  return ignored.length ? "git ignores" : null;
}

/**
 * Throws if a project's command is a link to a private file, or if one is among the files that its template has
 * `opened`. A project's copy is there to be shared, so it must not hold that text.
 */
export function* requireNoPrivateText(
  entry: Entry,
  workspace: Workspace,
  opened: readonly string[] = [],
): Asking<void> {
  const trustScope = inOwnCheckout(entry.trustScope);
  if (trustScope.kind !== "project") return;
  const included = opened.filter((path) => path !== entry.path);
  const isLinked = entry.path !== entry.real && isInside(trustScope.project, entry.path);
  for (const path of isLinked ? [entry.path, ...included] : included) {
    const file = yield* inspect(path);
    const reason = file && (yield* whyNotShared(file, trustScope, workspace));
    if (!reason) continue;
    const shown = showPath(workspace, trustScope, file.real);
    const advice = path === entry.path ? "; to copy it all the same, convert it by that path" : "";
    throw new Failure(`its copy would hold the text of ${shown}, which ${reason}${advice}`);
  }
}

/** Opens a command to copy. Throws if its template takes in the text of a private file, as `{file:~/key}` does. */
export function* openToCopy(entry: Entry, workspace: Workspace): Asking<Command> {
  const opened: string[] = [];
  const command = yield* openNoting(entry, opened);
  yield* requireNoPrivateText(entry, workspace, opened);
  return command;
}
