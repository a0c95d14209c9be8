import { asFailure } from "../base/failure.ts";
import { silently } from "../base/or_warn.ts";
import { resolvePath } from "../base/paths.ts";
import { type Asking, inspect, warn } from "../base/questions.ts";
import { GENERATED_MARK, isGenerated } from "../catalog/read/generated.ts";
import { addFindings, type CheckRun } from "../check/check_path.ts";
import { rulesSwitchedOff } from "../check/ignore.ts";
import { staleCopy } from "../check/rules/stale_copy.ts";
import type { Entry } from "../model/entry.ts";
import { findingsOf, type Violation } from "../model/finding.ts";
import { isForbiddenShare } from "../workspace/network_paths.ts";
import { isPrivate } from "../workspace/private_paths.ts";
import { findWorkspace } from "../workspace/workspace.ts";
import type { ConversionPlan } from "./conversion.ts";
import { originalIn } from "./copies/copy_comment.ts";
import { textAt } from "./copies/existing_copy.ts";
import { planConversion } from "./plan_conversion.ts";

type Fault = Omit<Violation, "at">;

/** What is wrong with each copy that has fallen behind its original, by the copy's path. */
function faultsIn({ copies, stuck, orphans }: ConversionPlan, call: string): Map<string, Fault> {
  const faults = new Map<string, Fault>();
  for (const { path, state, original } of copies) {
    const message = `this copy no longer says what ${original} does`;
    if (state === "stale") faults.set(path, { message, fix: `run \`${call}\`` });
    if (state === "old" || state === "conflicted") {
      faults.set(path, { message, fix: `unless someone edited it, run \`${call} --force\`` });
    }
  }
  for (const { path, original } of stuck) {
    faults.set(path, { message: `${original} no longer converts to this copy`, fix: `\`${call}\` says why` });
  }
  for (const { path, original } of orphans) {
    faults.set(path, { message: `this copy has lost its original, ${original}`, fix: `run \`${call} --prune\`` });
  }
  return faults;
}

/** Checks copies that lie in one host's folders, in one project or at home. */
function* checkTogether(copies: readonly Entry[], run: CheckRun): Asking<void> {
  const { host: into, trustScope } = copies[0]!;
  const user = trustScope.kind === "user";
  const there = user ? run.workspace : yield* findWorkspace({ ...run.workspace, cwd: trustScope.root });
  const hosts = run.knownHosts;
  const conversion = { hosts, from: hosts, into, names: [], user, lossy: false, isRefresh: true };
  const plan = yield* silently(planConversion(conversion, there));
  const faults = faultsIn(plan, user ? "slash convert --user" : "slash convert");
  for (const { path, source, definition } of copies) {
    const fault = faults.get(path);
    if (!fault) continue;
    const file = definition.fields?.file ?? { source, text: yield* textAt(path) };
    const at = { file, offset: Math.max(0, file.text.indexOf(GENERATED_MARK)), length: GENERATED_MARK.length };
    addFindings(findingsOf(staleCopy, [{ at, ...fault }]), run, user ? undefined : trustScope.project);
  }
}

/** Takes out a copy's findings for the rules that its original ignores, since a comment in the copy would be an edit. */
function* dropIgnoredByOriginals({ copies, findings, workspace }: CheckRun): Asking<void> {
  const faulty = new Set(findings.map(({ at }) => at.file.text).filter(isGenerated));
  if (!faulty.size) return;
  const ignoredByText = new Map<string, ReadonlySet<string>>();
  for (const { path, trustScope } of copies) {
    const text = yield* textAt(path);
    if (!faulty.has(text)) continue;
    const source = resolvePath(trustScope.project, originalIn(text), workspace.home);
    if (yield* isForbiddenShare(trustScope, source)) continue;
    const original = yield* inspect(source);
    if (original?.kind !== "file") continue;
    const mayRead = trustScope.kind === "user" || !isPrivate(workspace, trustScope, original.real);
    if (mayRead) ignoredByText.set(text, yield* rulesSwitchedOff({ source, text: yield* textAt(source) }));
  }
  const kept = findings.splice(0).filter(({ rule, at }) => !ignoredByText.get(at.file.text)?.has(rule));
  for (const finding of kept) findings.push(finding);
}

/** Adds a finding to a run of `slash check` for each stale copy among the files that the run has checked. */
export function* checkCopies(run: CheckRun): Asking<void> {
  yield* dropIgnoredByOriginals(run);
  const groups = Map.groupBy(run.copies, ({ host, trustScope }) => `${host.id} ${trustScope.kind} ${trustScope.root}`);
  for (const copies of groups.values()) {
    try {
      yield* checkTogether(copies, run);
    } catch (error) {
      yield* warn(`${copies[0]!.source} is not compared with its original: ${asFailure(error).message}`);
    }
  }
}
