import { oneLine } from "../../base/text.ts";
import { nativeBehaviourOf } from "../../model/entry.ts";
import { blocksOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { matchesExcept } from "../shared/template_queries.ts";

const LONGEST_QUOTE = 40;

export const hostRunsText: Rule = {
  id: "host-runs-text",
  severity: "warning",
  doc: {
    summary: "prose that the host takes for a shell block",
    why: "Some hosts start a shell block at any ! before a backtick. They run words that were never meant as a " +
      "command, and put the output in their place.",
    faulty: { ".opencode/commands/ask.md": "Say `ready!` or `no`." },
    fixed: { ".opencode/commands/ask.md": 'Say "ready!" or "no".' },
  },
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
