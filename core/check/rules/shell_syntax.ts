import { oneLine } from "../../base/text.ts";
import { findBlank } from "../../shell/blanks.ts";
import { SCRIPT_LIMITS, scriptOf } from "../../shell/script_of.ts";
import type { Rule } from "../rule.ts";

const LONGEST_MESSAGE = 100;

export const shellSyntax: Rule = {
  id: "shell-syntax",
  severity: "warning",
  doc: {
    summary: "a block that the shell cannot parse, or that is too large to check",
    why: "The shell stops at the fault, so the prompt never gets the output that it relies on. A block is too large " +
      `to check if it has over ${SCRIPT_LIMITS.characters} characters, or over ${SCRIPT_LIMITS.bracketsAndPipes} ` +
      "opening brackets, backticks and pipes.",
    faulty: { ".claude/commands/state.md": "State: !`if test -f a; then cat a`" },
    fixed: { ".claude/commands/state.md": "State: !`if test -f a; then cat a; fi`" },
  },
  *checkBlock({ template, block }) {
    const script = yield* scriptOf(block);
    if (!script) {
      return [{
        at: template.locate(block),
        message: "this block is too long or too deeply nested to be checked",
        fix: "move it into a script, and call that",
      }];
    }
    const { error } = script;
    // A blank such as `<commit>` is a syntax error too, and `example-block` explains it better.
    if (!error || findBlank(block.command.raw)) return [];
    const at = Math.min(error.at, block.command.at + block.command.raw.length - 1);
    return [{
      at: template.locate({ at, raw: template.text.charAt(at) }),
      message: `the shell cannot parse this block: ${oneLine(error.message, LONGEST_MESSAGE)}`,
      fix: "correct the command, or drop the ! to make it text",
    }];
  },
};
