import { answer } from "../adapters/answer.ts";
import { paintFor, print, printJson } from "../adapters/terminal/output.ts";
import { warn } from "../adapters/terminal/reporter.ts";
import { usageError } from "../core/base/failure.ts";
import { paragraphs } from "../core/base/text.ts";
import { identityOfBuiltIn } from "../core/catalog/built_ins.ts";
import { readCatalog } from "../core/catalog/catalog.ts";
import { splitOperands } from "../core/catalog/find_command.ts";
import { type Row, rowsOf } from "../core/catalog/rows.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { describeExplanation, highlight } from "../core/cli/print_explanation.ts";
import { explain, explainWithoutTemplate, type Explanation } from "../core/expand/explain.ts";
import { nameKey } from "../core/model/command.ts";
import { identityOf, identityOfCode } from "../core/model/entry.ts";
import type { Identity } from "../core/model/result.ts";
import type { Template } from "../core/template/template.ts";
import { type Context, requireNoWarnings } from "./pipeline/context.ts";
import { resolveCommand, type Resolved } from "./pipeline/resolve_command.ts";

/** The sources of the commands that would answer to a name if the one from `source` were not there. */
function shadowedSources({ name, source }: Identity, rows: readonly Row[]): string[] {
  const shadowed = rows.filter((row) => nameKey(row.name) === nameKey(name) && row.shadowedBy === source);
  return shadowed.map((row) => row.source ?? "the built-in");
}

async function explainResolved(
  resolved: Resolved,
  context: Context,
): Promise<{ explanation: Explanation; template?: Template }> {
  const { hosts, workspace, agent, model } = context;
  const catalog = await answer(readCatalog(hosts, workspace), context);
  const rows = rowsOf(catalog, resolved.kind === "code" ? resolved.loaded.commands : []);
  if (resolved.kind !== "file") {
    const identity = resolved.kind === "code" ? identityOfCode(resolved.command) : identityOfBuiltIn(resolved.name);
    const hint = resolved.kind === "code" ? resolved.command.hint : null;
    return { explanation: explainWithoutTemplate(identity, hint, shadowedSources(identity, rows)) };
  }
  const { entry, input } = resolved;
  const command = await answer(entry.definition.open(), context);
  const shadows = shadowedSources(identityOf(entry), rows);
  const request = { input, piped: null, agent, model };
  const explanation = await answer(explain(entry, command, request, shadows, workspace), context);
  return { explanation, template: command.template };
}

export async function show({ options, operands }: Call, context: Context): Promise<void> {
  const line = splitOperands(operands, true);
  if (!line.name) throw usageError("name a command to show; `slash list` shows them all");
  const { explanation, template } = await explainResolved(await resolveCommand(line, context), context);

  for (const message of explanation.warnings) warn(context, message);
  requireNoWarnings(context);
  if (options.json) return printJson({ ...explanation, warnings: [...context.warnings] });
  const paint = paintFor(Deno.stdout);
  print(paragraphs(describeExplanation(explanation, paint), template ? highlight(template, paint) : ""));
}
