import type { Span } from "../../base/located_text.ts";
import { nativeBehaviourOf } from "../../model/entry.ts";
import { placeholdersOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { matchesExcept } from "../template_queries.ts";

/**
 * Finds text that slash keeps but that the command's own host takes for a placeholder, such as the `$5` of `$5.00` or
 * the `$2` of `awk '{print $2}'`.
 *
 * The host puts an argument or nothing in its place, which changes the prompt or breaks the shell command.
 */
export const hostFillsText: Rule = {
  id: "host-fills-text",
  severity: "warning",
  checkCommand({ entry, command: { template } }) {
    const { title } = entry.host;
    const native = nativeBehaviourOf(entry);
    if (!native.fills) return [];
    const filled = matchesExcept(template.text, native.fills, placeholdersOf(template.nodes));
    return firstOfEachLine(template.text, filled).map((span) => ({
      at: template.locate(span),
      message: `${title} takes ${span.raw} here for an argument`,
      fix: native.hasEscape ? `write \\${span.raw}` : `${title} has no escape, so word it without "${span.raw}"`,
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
