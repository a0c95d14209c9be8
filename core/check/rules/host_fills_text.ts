import type { Span } from "../../base/located_text.ts";
import { nativeBehaviourOf } from "../../model/entry.ts";
import { awkFields } from "../../shell/awk_fields.ts";
import { findPositions } from "../../template/positions.ts";
import { scanMarkdown } from "../../template/scan_markdown.ts";
import { sqlParameters } from "../../template/sql_parameters.ts";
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
      "changes the prompt, or breaks the shell command. A $1 that lies only in fenced code is text to slash too.",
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
    if (!filled.length) return [];
    const fenced = fencedPositions(template.text);
    return firstOfEachLine(template.text, filled).map((span) => {
      const { raw } = span;
      const at = template.locate(span);
      const message = `${title} takes ${raw} here for an argument`;
      if (fenced.has(span.at)) {
        const braced = `\${${raw[1]}}`;
        return {
          at,
          message: `${message}, but slash does not, as it lies only in fenced code`,
          fix: `if it is an argument, use it outside the fence too; if not, reword it, as ${braced} in a script`,
        };
      }
      const fix = writer.escape ? `write ${writer.escape(raw)}` : `${title} has no escape, so word it without "${raw}"`;
      return { at, message, fix };
    });
  },
};

/** The offsets of the `$N` in fenced code that may well be meant as arguments. An escape would break those in the host. */
function fencedPositions(text: string): Set<number> {
  const positions = findPositions(text, { first: 0 });
  const { fenced, code } = scanMarkdown(text, {}, new Map(positions.map((position) => [position.at, position])));
  const foreign = new Set([...awkFields(text), ...code.flatMap(({ content }) => [...sqlParameters(content)])]);
  return new Set([...fenced].filter((at) => !foreign.has(at)));
}

/** One finding is enough to send someone to a line. */
function firstOfEachLine(text: string, spans: readonly Span[]): Span[] {
  return spans.filter((span, index) => {
    const previous = spans[index - 1];
    return !previous || text.slice(previous.at, span.at).includes("\n");
  });
}
