import type { Span } from "../../base/located_text.ts";
import type { Rule } from "../rule.ts";
import { StraySyntax, writerOf } from "../shared/stray_syntax.ts";
import { matchesExcept } from "../shared/template_queries.ts";

/** "arguments", with the usual slips of the keyboard. */
const ARGUMENTS = "a(?:rg|gr)[ue]{0,2}m[ent]{2,4}s?";
const AFTER_DOLLAR = `(?<![\\w$])\\$(?:${ARGUMENTS}|args)\\b`;
const IN_TWO_BRACES = `(?<![\${])\\{\\{ {0,9}(?:${ARGUMENTS}|args?|parameters?) {0,9}\\}\\}`;
const IN_ONE_BRACE = `(?<![\${!@])\\{(?:${ARGUMENTS}|args)\\}(?!\\})`;
const NEAR_MISS = new RegExp([AFTER_DOLLAR, IN_TWO_BRACES, IN_ONE_BRACE].join("|"), "gi");
/** A script's own variable, as in `ARGS=…` or `for args in`. */
const SETS_VARIABLE = new RegExp(`\\b(?:${ARGUMENTS}|args)(?: ?=| in\\b)`, "i");
/** `$ARGUMENT`, but neither `$ARGS` nor `$arguments`. */
const LONG_NAME_IN_CAPITALS = /^\$[A-Z]{5}/;

export const misspeltPlaceholder: Rule = {
  id: "misspelt-placeholder",
  severity: "warning",
  doc: {
    summary: "a near miss such as `$ARGUMENT`, `{argument}` or `{{ args }}`",
    why: "A host fills a placeholder only in its exact spelling. Any other reaches the model as it is written.",
    faulty: { ".claude/commands/fix.md": "Fix $ARGUMENT now." },
    fixed: { ".claude/commands/fix.md": "Fix $ARGUMENTS now." },
  },
  checkCommand({ entry, command: { template }, hosts }) {
    const { all = "$ARGUMENTS" } = writerOf(entry, hosts);
    const isExact = ({ raw }: Span) => raw === all || hosts.some(({ writer }) => writer.all === raw);
    const misses = matchesExcept(template.text, NEAR_MISS, []).filter((span) => !isExact(span));
    if (!misses.length) return [];

    const stray = new StraySyntax(template, entry.definition.isSkill ?? false);
    const setsVariable = SETS_VARIABLE.test(template.text);
    /** In code, `$args` is a variable of PowerShell or PHP, and `{{ args }}` may belong to any template language. */
    function mayBeCode({ raw }: Span): boolean {
      if (raw.startsWith("$")) return setsVariable || !LONG_NAME_IN_CAPITALS.test(raw);
      return all.startsWith("$");
    }
    /** Beside a placeholder that works, or in a sample of output, a word in single braces is for the model to fill. */
    function isBlank(span: Span): boolean {
      if (stray.takesArguments) return true;
      return !stray.isUsedInProse(span) && !(stray.isInCommandLine(span) && stray.isUsedForArguments(span));
    }
    function isMeant(span: Span): boolean {
      if (/^\{\w/.test(span.raw)) return !isBlank(span);
      return mayBeCode(span) ? stray.isUsedInProse(span) : stray.isUsedForArguments(span);
    }
    return misses.filter(isMeant).map((span) => ({
      at: template.locate(span),
      message: `${span.raw} is no placeholder, so it stays as it is written`,
      fix: `write ${all}`,
    }));
  },
};
