import { oneLine } from "../../base/text.ts";
import { nativeBehaviourOf } from "../../model/entry.ts";
import { blocksOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { matchesExcept } from "../template_queries.ts";

const LONGEST_QUOTE = 40;

/**
 * Finds prose that the command's own host takes for a shell block. In "Say `ready!` or `no`", the `!` and the backtick
 * after it start a block whose command is "or".
 *
 * The host runs words that were never meant as a command, and puts the output in their place.
 */
export const hostRunsText: Rule = {
  id: "host-runs-text",
  severity: "warning",
  checkCommand({ entry, command: { template } }) {
    const { title } = entry.host;
    const native = nativeBehaviourOf(entry);
    if (!native.runs) return [];
    return matchesExcept(template.text, native.runs, blocksOf(template.nodes)).map((span) => {
      const script = span.raw.slice("!`".length, -"`".length);
      return {
        at: template.locate(span),
        message: `${title} runs "${oneLine(script, LONGEST_QUOTE)}" as a shell command`,
        fix: "put something between the ! and the backtick",
      };
    });
  },
};
