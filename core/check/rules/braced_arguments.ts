import { placeholdersOf, shellUsesOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { matchesExcept } from "../shared/template_queries.ts";

/** `${ARGUMENTS}`, or the start of `${ARGUMENTS:-default}`, with no backslash before it. */
const BRACED_ARGUMENTS = /(?<!\\)\$\{ARGUMENTS(?:\}|:[-+=])/g;

export const bracedArguments: Rule = {
  id: "braced-arguments",
  severity: "warning",
  doc: {
    summary: "`${ARGUMENTS}` outside a shell block",
    why: "Only the shell understands the braces. Anywhere else it is plain text, and reaches the model " +
      "unfilled.",
    faulty: { ".claude/commands/fix.md": "Fix ${ARGUMENTS}." },
    fixed: { ".claude/commands/fix.md": "Fix $ARGUMENTS." },
  },
  checkCommand({ entry: { host }, command: { template } }) {
    const understood = [...shellUsesOf(template.nodes), ...placeholdersOf(template.nodes)];
    return matchesExcept(template.text, BRACED_ARGUMENTS, understood).map((span) => ({
      at: template.locate(span),
      message: "outside a shell block, ${ARGUMENTS} is plain text",
      fix: `write ${host.writer.all ?? "$ARGUMENTS"}`,
    }));
  },
};
