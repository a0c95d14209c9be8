// Writes the table of lint rules in docs/check.md from the rules' own documentation.
import { answer } from "../adapters/answer.ts";
import { startCall } from "../commands/pipeline/start.ts";
import { compareText } from "../core/base/text.ts";
import { allRules } from "../core/check/all_rules.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import type { RuleIdentity } from "../core/model/finding.ts";

export const MANUAL = new URL("../docs/check.md", import.meta.url);
const TABLE = /^\| rule +\| severity .*\n(?:\|.*\n)+/m;

function cellsOf({ id, severity, doc }: RuleIdentity): string[] {
  const summary = doc.summary.replaceAll("|", "\\|");
  return [`\`${id}\``, severity, doc.isFixable ? "yes" : "", summary];
}

/** The columns are padded as `deno fmt` pads them. */
function tableOf(header: readonly string[], rows: readonly string[][]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]!.length)));
  const lines = [header, widths.map((width) => "-".repeat(width)), ...rows];
  return lines.map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |\n`).join(
    "",
  );
}

/** The manual's page with the table as the rules now give it: the errors first, and then by name. */
export function withCurrentTable(page: string, unsorted: readonly RuleIdentity[]): string {
  if (!TABLE.test(page)) throw new Error("docs/check.md has no table of rules");
  const rules = [...unsorted].sort((a, b) => compareText(a.severity, b.severity) || compareText(a.id, b.id));
  return page.replace(TABLE, () => tableOf(["rule", "severity", "`--fix`", "finds"], rules.map(cellsOf)));
}

if (import.meta.main) {
  const rules = await answer(allRules(HOSTS), await startCall({}));
  Deno.writeTextFileSync(MANUAL, withCurrentTable(Deno.readTextFileSync(MANUAL), rules));
}
