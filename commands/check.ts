import { answer } from "../adapters/answer.ts";
import { note, paintFor, print, printJson } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { counted } from "../core/base/text.ts";
import { absolutePath } from "../core/catalog/find_command.ts";
import { checkAll, type Checked, checkPath } from "../core/check/check_path.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { asAnnotation, asText, inOrder, reported } from "../core/cli/print_findings.ts";
import { RULES } from "../core/model/finding.ts";
import type { Context } from "./pipeline/context.ts";

export async function check({ options, operands }: Call, given: Context): Promise<number> {
  const { format = options.json ? "json" : "text" } = options;
  if (!/^(text|json|github)$/.test(format)) throw usageError(`--format takes text, json or github, not "${format}"`);
  const context = { ...given, ask: () => Promise.resolve(null) };
  const { hosts, workspace } = context;
  const results: Checked[] = operands.length ? [] : [await answer(checkAll(hosts, workspace), context)];
  for (const operand of operands) {
    const path = await answer(absolutePath(operand, workspace), context);
    results.push(await answer(checkPath(path, hosts, workspace), context));
  }

  const findings = inOrder(results.flatMap((result) => result.findings));
  const paint = paintFor(Deno.stdout);
  if (format === "json") printJson(findings.map(reported));
  else {print(
      findings.map((finding) => format === "github" ? asAnnotation(finding) : asText(finding, paint)).join("\n")
        .trimEnd(),
    );}
  const errors = findings.filter(({ rule }) => RULES[rule] === "error").length;
  const commands = results.reduce((sum, result) => sum + result.commands, 0);
  if (format === "text") {
    note(
      `${counted(commands, "command")}: ${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`,
    );
  }
  return Number(errors > 0 || (context.strict && findings.length + context.warnings.size > 0));
}
