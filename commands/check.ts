import { answer, answerLoop } from "../adapters/answer.ts";
import { whyNotWritable, writeChange } from "../adapters/fs/write_changes.ts";
import {
  explainFailure,
  forStdout,
  note,
  paintFor,
  print,
  printError,
  printJson,
} from "../adapters/terminal/output.ts";
import { collect } from "../core/base/collect.ts";
import { asFailure, usageError } from "../core/base/failure.ts";
import { isInside, relativePath } from "../core/base/paths.ts";
import { type Asking, inspect, lazy } from "../core/base/questions.ts";
import type { SourceFile } from "../core/base/source.ts";
import { counted } from "../core/base/text.ts";
import { absolutePath } from "../core/catalog/find_command.ts";
import { allRules } from "../core/check/all_rules.ts";
import { checkAll, checkPaths, withUnlistedFolders } from "../core/check/check_path.ts";
import { checkCodeFiles, type FindSyntaxFault } from "../core/check/code_files.ts";
import { findFixScope, fixablePath } from "../core/check/fix/fixable_files.ts";
import { type Change, planFixes } from "../core/check/fix/plan_fixes.ts";
import { sharedCommandGuard } from "../core/check/fix/shared_commands.ts";
import { parseIgnored, withoutIgnored } from "../core/check/ignore.ts";
import { inRealFiles } from "../core/check/real_files.ts";
import type { Options } from "../core/cli/parse/options.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import {
  asAnnotation,
  asJson,
  asText,
  countByRule,
  FINDING_FORMATS,
  inOrder,
} from "../core/cli/print/check/findings.ts";
import { asSarif } from "../core/cli/print/check/sarif.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import type { Finding, RuleIdentity } from "../core/model/finding.ts";
import type { Workspace } from "../core/workspace/workspace.ts";
import { type Context, withoutQuestions } from "./pipeline/context.ts";
import { noteHiddenCommand } from "./pipeline/hidden_command.ts";

interface CheckSummary {
  readonly findings: readonly Finding[];
  readonly commands: number;
  /** What `--fix` did, for the summary. */
  readonly fixed?: string;
  readonly hasFailedFix?: boolean;
}

/** More findings than this do not fit on a screen. */
const LONGEST_SHORT_REPORT = 10;

const loadCopyCheck = lazy(() => import("../core/convert/check_copies.ts"));
const loadPluginFolders = lazy(() => import("../core/check/plugin_folders.ts"));
const loadParsers = lazy(() => import("../adapters/runtime/loader/syntax_fault.ts"));

const findSyntaxFault: FindSyntaxFault = function* (file) {
  return (yield* loadParsers()).syntaxFaultIn(file);
};

function formatOf(options: Options): string {
  const format = options.format ?? (options.json ? "json" : "text");
  if (!FINDING_FORMATS.includes(format)) {
    throw usageError(`--format takes text, json, github or sarif, not "${format}"`);
  }
  if (options.fix && options["dry-run"] && format !== "text") {
    throw usageError(`--fix --dry-run prints a diff, not ${format}`);
  }
  return format;
}

function absolutePaths(operands: readonly string[], workspace: Workspace): Asking<string[]> {
  return collect(operands, (operand) => absolutePath(operand, workspace));
}

/** What an operand stands for. It is a plugin's name only if no file or folder has that path. */
function* pathsToCheck(operand: string, { hosts, workspace }: Context): Asking<string[]> {
  const path = yield* absolutePath(operand, workspace);
  if (yield* inspect(path)) return [path];
  const folders = yield* (yield* loadPluginFolders()).foldersOfPlugin(operand, hosts, workspace);
  return folders.length ? yield* absolutePaths(folders, workspace) : [path];
}

/** Whether the check reads the current folder's catalog just once. That catalog then tells of a hidden command too. */
function readsCatalogOnce({ options, operands }: Call): boolean {
  return !operands.length && !options.fix;
}

function* checkCall(call: Call, rules: readonly RuleIdentity[], context: Context): Asking<CheckSummary> {
  const { options, operands } = call;
  const { hosts, workspace } = context;
  const known = rules.map(({ id }) => id);
  const ignored = parseIgnored(options.ignore?.join(",") ?? "", known);
  if (options.all && operands.length) {
    throw usageError("--all adds what is installed to this project, and takes no path");
  }
  const paths = yield* collect(operands, (operand) => pathsToCheck(operand, context));
  const checking = paths.length
    ? checkPaths(paths, hosts, workspace, HOSTS)
    : checkAll(hosts, workspace, options.all, HOSTS);
  const run = yield* withUnlistedFolders(checking, workspace);
  if (readsCatalogOnce(call)) yield* noteHiddenCommand(call, context, run.catalog);
  if (run.copies.length) yield* (yield* loadCopyCheck()).checkCopies(run);
  yield* checkCodeFiles(run, { paths, withInstalled: options.all }, findSyntaxFault);
  const { claimed, findings } = run;
  if (!claimed.paths.size && !findings.length) {
    const searched = operands.join(", ") || "this project or your own folders";
    throw usageError(`there is nothing to check: no command, skill or plugin in ${searched}`);
  }
  return { commands: claimed.commands, findings: inOrder(yield* withoutIgnored(findings, ignored, known)) };
}

async function printDiffs(changes: readonly Change[], folder: string): Promise<void> {
  const { asDiff } = await import("../core/cli/print/check/diff.ts");
  const diffs = changes.map((change) => asDiff(change, folder));
  print(forStdout(diffs.join("").replace(/\n$/, "")));
}

/** Writes the changes, and names each file as soon as it is written. Returns how many were. */
async function writeChanges(changes: readonly Change[], folder: string): Promise<number> {
  let written = 0;
  for (const change of changes) {
    try {
      await writeChange(change);
      note(`fixed ${isInside(folder, change.path) ? relativePath(folder, change.path) : change.path}`);
      written++;
    } catch (error) {
      explainFailure(asFailure(error).message);
    }
  }
  return written;
}

/** Makes the fixes, or in a dry run shows them. Returns what is left to report. */
async function fix(
  checkFiles: () => Asking<CheckSummary>,
  { options, operands }: Call,
  context: Context,
): Promise<CheckSummary> {
  const { workspace } = context;
  const paths = await answer(absolutePaths(operands, workspace), context);
  const scope = await answer(findFixScope(paths, HOSTS, workspace), context);
  const withoutHarmfulEdits = sharedCommandGuard(HOSTS, workspace);
  const refusals = new Set<string>();

  function* checkForFixes(): Asking<CheckSummary> {
    const result = yield* checkFiles();
    return { ...result, findings: yield* collect(result.findings, withoutHarmfulEdits) };
  }
  function* pathToChange(file: SourceFile): Asking<string | null> {
    const path = yield* fixablePath(file, scope, workspace);
    const problem = path && whyNotWritable(path);
    if (problem) refusals.add(`${file.source} is not fixed, because it ${problem}`);
    return problem ? null : path;
  }

  const { changes, remaining } = await answer(planFixes(checkForFixes, pathToChange), context);
  for (const message of refusals) explainFailure(message);
  if (options["dry-run"]) {
    await printDiffs(changes, workspace.cwd);
    return { ...remaining, hasFailedFix: refusals.size > 0, fixed: `would fix ${counted(changes.length, "file")}` };
  }

  const written = await writeChanges(changes, workspace.cwd);
  const isAsPlanned = written === changes.length;
  const result = isAsPlanned ? remaining : await answer(checkFiles(), context);
  return { ...result, hasFailedFix: refusals.size > 0 || !isAsPlanned, fixed: `fixed ${counted(written, "file")}` };
}

function printFindings(findings: readonly Finding[], format: string, rules: readonly RuleIdentity[]): void {
  if (format === "json") return printJson(findings.map(asJson));
  if (format === "sarif") return printJson(asSarif(findings, rules));
  const paint = paintFor(Deno.stdout);
  const texts = findings.map((finding) => format === "github" ? asAnnotation(finding) : asText(finding, paint));
  print(texts.join("\n").trimEnd());
}

/** `slash check` reports what is wrong with commands, skills and plugins, and returns the exit status. */
export async function check(call: Call, given: Context): Promise<number> {
  const { options } = call;
  const format = formatOf(options);
  const printsDiff = options.fix && options["dry-run"];
  // Checking never stops to ask for trust. What needs trust is passed over with a warning.
  const context = withoutQuestions(given);
  // The search for a hidden command reads the same files as the check, so both use one loop.
  const loop = answerLoop(context);
  if (!readsCatalogOnce(call)) await loop(noteHiddenCommand(call, context));
  const rules = await loop(allRules(HOSTS));
  const checkFiles = () => checkCall(call, rules, context);
  const result = options.fix ? await fix(checkFiles, call, context) : await loop(checkFiles());

  const { findings, commands, fixed, hasFailedFix } = result;
  const isForService = format === "sarif" || format === "github";
  // In a dry run stdout holds the diff, so the findings go to stderr.
  if (printsDiff) printError(findings.map((finding) => asText(finding, paintFor(Deno.stderr))).join("\n"));
  else printFindings(isForService ? await loop(inRealFiles(findings)) : findings, format, rules);

  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.length - errors;
  if (format === "text") {
    if (findings.length > LONGEST_SHORT_REPORT) note(countByRule(findings));
    const summary = `${counted(commands, "command")}: ${counted(errors, "error")}, ${counted(warnings, "warning")}`;
    note(fixed ? `${summary}; ${fixed}` : summary);
  }
  const hasWarnings = warnings > 0 || context.warnings.size > 0;
  return errors > 0 || hasFailedFix || (context.strict && hasWarnings) ? 1 : 0;
}
