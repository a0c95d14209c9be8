import { answer, answerLoop } from "../adapters/answer.ts";
import { forStdout, note, paintFor, print, printError, printJson } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import type { Asking } from "../core/base/questions.ts";
import { counted } from "../core/base/text.ts";
import { absolutePath } from "../core/catalog/find_command.ts";
import { allRules } from "../core/check/all_rules.ts";
import { checkAll, checkPaths } from "../core/check/check_path.ts";
import { type Change, planFixes } from "../core/check/fix.ts";
import { fixablePath, installedFolders } from "../core/check/fixable_files.ts";
import { parseIgnored, withoutIgnored } from "../core/check/ignore.ts";
import { SharedCommands } from "../core/check/shared_commands.ts";
import type { Options } from "../core/cli/options.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { asAnnotation, asJson, asText, FINDING_FORMATS, inOrder } from "../core/cli/print_findings.ts";
import { asSarif } from "../core/cli/print_sarif.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import type { Finding, RuleIdentity } from "../core/model/finding.ts";
import type { Context } from "./pipeline/context.ts";
import { noteHiddenCommand } from "./pipeline/hidden_command.ts";

interface Result {
  readonly findings: readonly Finding[];
  readonly commands: number;
  /** What `--fix` did, for the summary. */
  readonly fixed?: string;
  readonly hasFailedFix?: boolean;
}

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

function* checkCall(
  { options, operands }: Call,
  rules: readonly RuleIdentity[],
  { hosts, workspace }: Context,
): Asking<Result> {
  const known = rules.map(({ id }) => id);
  const ignored = parseIgnored(options.ignore ?? "", known);
  if (options.all && operands.length) {
    throw usageError("--all adds what is installed to this project, and takes no path");
  }
  const paths: string[] = [];
  for (const operand of operands) paths.push(yield* absolutePath(operand, workspace));
  const report = paths.length
    ? yield* checkPaths(paths, hosts, workspace, HOSTS)
    : yield* checkAll(hosts, workspace, options.all, HOSTS);
  if (report.isEmpty) {
    throw usageError(
      `there is nothing to check: no command, skill or plugin in ${
        operands.join(", ") || "this project or your own folders"
      }`,
    );
  }
  return { commands: report.commands, findings: inOrder(yield* withoutIgnored(report.findings, ignored, known)) };
}

async function printDiffs(changes: readonly Change[], folder: string): Promise<void> {
  const { asDiff } = await import("../core/cli/print_diff.ts");
  const diffs = changes.map((change) => asDiff(change, folder));
  print(forStdout(diffs.join("").replace(/\n$/, "")));
}

/** Makes the fixes, or in a dry run shows them. Returns what is left to report. */
async function fix(checkFiles: () => Asking<Result>, isDryRun: boolean, context: Context): Promise<Result> {
  const { workspace } = context;
  const installed = await answer(installedFolders(HOSTS, workspace), context);
  const shared = new SharedCommands(HOSTS, workspace);
  function* checkForFixes(): Asking<Result> {
    const result = yield* checkFiles();
    return { ...result, findings: yield* shared.withoutHarmfulEdits(result.findings) };
  }
  const plan = planFixes(checkForFixes, (file) => fixablePath(file, installed, workspace));
  const { changes, remaining } = await answer(plan, context);
  if (isDryRun) {
    await printDiffs(changes, workspace.cwd);
    return { ...remaining, fixed: `would fix ${counted(changes.length, "file")}` };
  }

  const { writeChanges } = await import("../adapters/fs/write_changes.ts");
  const failures = await writeChanges(changes);
  for (const { message } of failures) note(message);
  const hasFailedFix = failures.length > 0;
  const result = hasFailedFix ? await answer(checkFiles(), context) : remaining;
  return { ...result, hasFailedFix, fixed: `fixed ${counted(changes.length - failures.length, "file")}` };
}

function printFindings(findings: readonly Finding[], format: string, rules: readonly RuleIdentity[]): void {
  if (format === "json") return printJson(findings.map(asJson));
  if (format === "sarif") return printJson(asSarif(findings, rules));
  const paint = paintFor(Deno.stdout);
  const texts = findings.map((finding) => format === "github" ? asAnnotation(finding) : asText(finding, paint));
  print(texts.join("\n").trimEnd());
}

/** Where stdout holds a diff, the findings go to stderr. */
function printBesideDiff(findings: readonly Finding[]): void {
  const paint = paintFor(Deno.stderr);
  printError(findings.map((finding) => asText(finding, paint)).join("\n"));
}

/** `slash check` reports what is wrong with commands, skills and plugins. It returns the exit status. */
export async function check(call: Call, given: Context): Promise<number> {
  const { options } = call;
  const format = formatOf(options);
  const isDryRun = options["dry-run"] === true;
  // Checking never stops to ask for trust. What needs trust is passed over with a warning.
  const context = { ...given, ask: () => Promise.resolve(null) };
  // The search for a hidden command reads the same files as the check, so both use one loop.
  const loop = answerLoop(context);
  await loop(noteHiddenCommand(call, context));
  const rules = await loop(allRules(HOSTS));
  const checkFiles = () => checkCall(call, rules, context);
  const result = options.fix ? await fix(checkFiles, isDryRun, context) : await loop(checkFiles());

  const { findings, commands, fixed, hasFailedFix } = result;
  if (options.fix && isDryRun) printBesideDiff(findings);
  else printFindings(findings, format, rules);

  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.length - errors;
  if (format === "text") {
    const summary = `${counted(commands, "command")}: ${counted(errors, "error")}, ${counted(warnings, "warning")}`;
    note(fixed ? `${summary}; ${fixed}` : summary);
  }
  const hasWarnings = warnings > 0 || context.warnings.size > 0;
  return errors > 0 || hasFailedFix || (context.strict && hasWarnings) ? 1 : 0;
}
