import { answer } from "../adapters/answer.ts";
import type { Context } from "../adapters/context.ts";
import { absolutePath } from "../adapters/file_operand.ts";
import { note, paintFor, print, printJson } from "../adapters/terminal.ts";
import { checkAll, type Checked, checkPath } from "../core/check/check_path.ts";
import { RULES } from "../core/check/finding.ts";
import { asAnnotation, asText, inOrder, reported } from "../core/check/print_findings.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { wrongCall } from "../core/failure.ts";
import { counted } from "../core/text.ts";

export async function check({ options, operands }: Call, given: Context): Promise<number> {
  const { format = options.json ? "json" : "text" } = options;
  if (!/^(text|json|github)$/.test(format)) throw wrongCall(`--format takes text, json or github, not "${format}"`);
  const context = { ...given, ask: () => Promise.resolve(null) };
  const { hosts, world } = context;
  const results: Checked[] = operands.length ? [] : [await answer(checkAll(hosts, world), context)];
  for (const operand of operands) {
    results.push(await answer(checkPath(absolutePath(operand, context), hosts, world), context));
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
