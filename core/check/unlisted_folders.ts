import type { Asking, ListResult } from "../base/questions.ts";
import { type Finding, findingsOf } from "../model/finding.ts";
import { projectScope, showPath, type Workspace } from "../workspace/workspace.ts";
import type { CheckReport } from "./report.ts";
import { unreadable } from "./rules/unreadable.ts";

/** Runs a check, and adds an error to its report for each folder that any of its searches could not list. */
export function* withUnlistedFolders(checking: Asking<CheckReport>, workspace: Workspace): Asking<CheckReport> {
  const problems = new Map<string, string>();
  let step = checking.next();
  while (!step.done) {
    const question = step.value;
    const answer = yield question;
    const listing = question.kind === "list" ? { path: question.path, ...answer as ListResult } : null;
    const hasFailed = listing !== null && "problem" in listing;
    if (hasFailed) problems.set(listing.path, listing.problem);
    // The search is told of an empty folder, so that it gives no warning beside the error.
    step = checking.next(hasFailed ? { entries: [] } : answer);
  }
  for (const [path, problem] of problems) step.value.add(findingsAbout(path, problem, workspace));
  return step.value;
}

function findingsAbout(folder: string, problem: string, workspace: Workspace): Finding[] {
  const source = showPath(workspace, projectScope(workspace, workspace.cwd), folder) || ".";
  return findingsOf(unreadable, [{
    at: { file: { source, text: "" }, offset: 0 },
    message: `this folder ${problem}`,
    fix: "make it readable; until then nothing in it is checked",
  }]);
}
