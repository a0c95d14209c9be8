import { Failure } from "../base/failure.ts";
import { type Asking, inspect } from "../base/questions.ts";
import type { Entry } from "../model/entry.ts";
import { isPrivate } from "../workspace/private_paths.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";

/** Runs a generator to its end, passing its questions on, and returns the paths of the files that it read. */
function* filesReadBy(asking: Asking<unknown>): Asking<string[]> {
  const paths: string[] = [];
  let step = asking.next();
  while (!step.done) {
    const question = step.value;
    if (question.kind === "read") paths.push(question.path);
    step = asking.next(yield question);
  }
  return paths;
}

/**
 * Throws if a project's command takes the text of a private file into its template, as `{file:~/key}` does. A project's
 * copy is there to be shared, so it must not hold that text.
 */
export function* requireNoPrivateText(entry: Entry, workspace: Workspace): Asking<void> {
  const { trustScope } = entry;
  if (trustScope.kind !== "project") return;
  for (const path of yield* filesReadBy(entry.definition.open())) {
    if (path === entry.path) continue;
    const info = yield* inspect(path);
    if (info && isPrivate(workspace, trustScope, info.real)) {
      const shown = showPath(workspace, trustScope, info.real);
      throw new Failure(`its copy would hold the text of ${shown}, which is hidden or outside the project`);
    }
  }
}
