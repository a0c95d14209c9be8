import { oneLine } from "../../base/text.ts";
import type { Violation } from "../../model/finding.ts";
import { blocksOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { StraySyntax, writerOf } from "../shared/stray_syntax.ts";
import { matchesExcept } from "../shared/template_queries.ts";

const LONGEST_QUOTE = 40;
/** A block right after a colon, an opening bracket or a similar mark. After a letter, the `!` ends a sentence. */
const GLUED = /(?<=[:：(（[【=,，、;；|*"“「])!`[a-z.][^`\n]{0,500}`/g;
/** The programs that blocks mostly run. Any other word after `!` may be negated code, as in `!user`. */
const PROGRAMS = "git|gh|ls|cat|head|tail|find|grep|rg|pwd|date|echo|tree|wc|npm|npx|pnpm|node|python3?|bash|sh|make";
/** `` `!git status` `` at the end of a line, either alone or after a label. */
const MARK_INSIDE = new RegExp(
  String.raw`\`(?<=(?:^|[:：]\*{0,2}|^[ \t]{0,9}[-*])[ \t]{0,9}\`)!(?:${PROGRAMS})(?: [^\`\n]{0,500})?\`(?=[ \t]*$)`,
  "gm",
);
/** A user, too, can type `!command` in most hosts, and a text may tell them to. */
const TELLS_USER_TO_TYPE = /\b(?:typ(?:e|ing)|(?:bash|shell) mode|prefix|user (?:to|can|should) run)\b/i;
const EXAMPLE_LABEL = /\bexample\W{1,9}$/i;
/** How many characters before a span are searched for such words. */
const NEARBY = 120;

export const deadBlock: Rule = {
  id: "dead-block",
  severity: "warning",
  doc: {
    summary: "a shell block with no space before it, or with its `!` inside the backticks",
    why: "The host takes it for plain text, so the model gets the command and not its output.",
    faulty: { ".claude/commands/commit.md": "Changes: `!git status`\n" },
    fixed: { ".claude/commands/commit.md": "Changes: !`git status`\n" },
  },
  checkCommand({ entry, command: { template }, hosts }) {
    const { block } = writerOf(entry, hosts);
    if (!block) return [];
    const { text, nodes } = template;
    const glued = block("pwd") === "!`pwd`" ? matchesExcept(text, GLUED, blocksOf(nodes)) : [];
    const marksInside = matchesExcept(text, MARK_INSIDE, []);
    if (!glued.length && !marksInside.length) return [];

    const stray = new StraySyntax(template, entry.definition.isSkill ?? false);
    const violations: Violation[] = glued.filter((span) => stray.isUsedInProse(span)).map((span) => ({
      at: template.locate(span),
      message: `${entry.host.title} runs a block only after white space, so this one is plain text`,
      fix: "put a space before the !",
    }));
    for (const span of marksInside) {
      const before = text.slice(Math.max(0, span.at - NEARBY), span.at);
      if (!stray.isCodeInProse(span) || TELLS_USER_TO_TYPE.test(before) || EXAMPLE_LABEL.test(before)) continue;
      violations.push({
        at: template.locate(span),
        message: `${oneLine(span.raw, LONGEST_QUOTE)} is no shell block, since its ! is inside the backticks`,
        fix: `write ${block("COMMAND")}`,
      });
    }
    return violations;
  },
};
