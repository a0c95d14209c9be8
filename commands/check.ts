import { answer } from "../adapters/answer.ts";
import { note, paintFor, print, printJson } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { counted } from "../core/base/text.ts";
import { absolutePath } from "../core/catalog/find_command.ts";
import { checkAll, checkPath, type CheckReport } from "../core/check/check_path.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { asAnnotation, asJson, asText, FINDING_FORMATS, inOrder } from "../core/cli/print_findings.ts";
import type { Finding } from "../core/model/finding.ts";
import type { Context } from "./pipeline/context.ts";

async function checkOperands(operands: readonly string[], given: Context): Promise<CheckReport[]> {
  // Checking never stops to ask for trust. What needs trust is passed over with a warning.
  const context = { ...given, ask: () => Promise.resolve(null) };
  const { hosts, workspace } = context;
  if (!operands.length) return [await answer(checkAll(hosts, workspace), context)];
  const reports: CheckReport[] = [];
  for (const operand of operands) {
    const path = await answer(absolutePath(operand, workspace), context);
    reports.push(await answer(checkPath(path, hosts, workspace), context));
  }
  return reports;
}

function printFindings(findings: readonly Finding[], format: string): void {
  if (format === "json") return printJson(findings.map(asJson));
  const paint = paintFor(Deno.stdout);
  const texts = findings.map((finding) => format === "github" ? asAnnotation(finding) : asText(finding, paint));
  print(texts.join("\n").trimEnd());
}

/** `slash check` reports what is wrong with command files. It returns the exit status. */
export async function check({ options, operands }: Call, context: Context): Promise<number> {
  const format = options.format ?? (options.json ? "json" : "text");
  if (!FINDING_FORMATS.includes(format)) throw usageError(`--format takes text, json or github, not "${format}"`);

  const reports = await checkOperands(operands, context);
  const findings = inOrder(reports.flatMap((report) => report.findings));
  printFindings(findings, format);

  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.length - errors;
  if (format === "text") {
    const commands = reports.reduce((sum, report) => sum + report.commands, 0);
    note(`${counted(commands, "command")}: ${counted(errors, "error")}, ${counted(warnings, "warning")}`);
  }
  const hasWarnings = warnings > 0 || context.warnings.size > 0;
  return errors > 0 || (context.strict && hasWarnings) ? 1 : 0;
}
