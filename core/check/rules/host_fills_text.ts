import type { Span } from "../../base/located_text.ts";
import { nativeBehaviourOf } from "../../model/entry.ts";
import { placeholdersOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { matchesExcept } from "../shared/template_queries.ts";

const POSITIONAL = /^\$(?:\d|ARGUMENTS$)/;

export const hostFillsText: Rule = {
  id: "host-fills-text",
  severity: "warning",
  doc: {
    summary: "a price or an `awk` field that the host takes for an argument",
    why: "slash keeps such text, but the command's own host puts an argument or nothing in its place. That " +
      "changes the prompt, or breaks the shell command.",
    faulty: { ".opencode/commands/price.md": "Keep the cost under $5.00." },
    fixed: { ".opencode/commands/price.md": "Keep the cost under 5 dollars." },
  },
  checkCommand({ entry, command: { template } }) {
    const { title, writer } = entry.host;
    const native = nativeBehaviourOf(entry);
    if (!native.fills) return [];
    const matches = matchesExcept(template.text, native.fills, placeholdersOf(template.nodes));
    // In a template that takes only named arguments, the host fills no position.
    const filled = template.namedOnly ? matches.filter(({ raw }) => !POSITIONAL.test(raw)) : matches;
    return firstOfEachLine(template.text, filled).map((span) => ({
      at: template.locate(span),
      message: `${title} takes ${span.raw} here for an argument`,
      fix: writer.escape
        ? `write ${writer.escape(span.raw)}`
        : `${title} has no escape, so word it without "${span.raw}"`,
    }));
  },
};

/** One finding is enough to send someone to a line. */
function firstOfEachLine(text: string, spans: readonly Span[]): Span[] {
  return spans.filter((span, index) => {
    const previous = spans[index - 1];
    return !previous || text.slice(previous.at, span.at).includes("\n");
  });
}
