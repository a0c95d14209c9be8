// Writes the table of lint rules in docs/check.md from the rules' own documentation.
import { answer } from "../adapters/answer.ts";
import { startCall } from "../commands/pipeline/start.ts";
import { compareText } from "../core/base/text.ts";
import { allRules } from "../core/check/all_rules.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import type { RuleIdentity } from "../core/model/finding.ts";

export const MANUAL = new URL("../docs/check.md", import.meta.url);
const TABLE = /(?<=^```text rules\n)[^]*?(?=^```$)/m;
const COLUMNS = 4;

/** The names of the rules of one severity, in columns under a heading. A star marks a rule that has a fix. */
function sectionOf(severity: RuleIdentity["severity"], rules: readonly RuleIdentity[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length)) + 2;
  const cells = rules
    .filter((rule) => rule.severity === severity)
    .map(({ id, doc }) => (doc.isFixable ? `${id}*` : id).padEnd(width));
  let section = `${severity}s:\n`;
  for (let start = 0; start < cells.length; start += COLUMNS) {
    section += `  ${cells.slice(start, start + COLUMNS).join("").trimEnd()}\n`;
  }
  return section;
}

/** The manual's page with the table as the rules now give it: the errors first, and then by name. */
export function withCurrentTable(page: string, unsorted: readonly RuleIdentity[]): string {
  if (!TABLE.test(page)) throw new Error("docs/check.md has no table of rules");
  const rules = [...unsorted].sort((a, b) => compareText(a.id, b.id));
  return page.replace(TABLE, () => `${sectionOf("error", rules)}\n${sectionOf("warning", rules)}`);
}

if (import.meta.main) {
  const rules = await answer(allRules(HOSTS), await startCall({}));
  Deno.writeTextFileSync(MANUAL, withCurrentTable(Deno.readTextFileSync(MANUAL), rules));
}
