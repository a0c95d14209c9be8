import type { Rule } from "../rule.ts";
import { argumentsIn } from "../shared/template_queries.ts";

export const pastedArgument: Rule = {
  id: "pasted-argument",
  severity: "warning",
  doc: {
    summary: "an argument that the host pastes into shell source",
    why: "slash passes an argument to a block as data, but this host writes it into the block's source. There " +
      "a quote or a ; in it breaks the block, or runs as a command.",
    faulty: { ".claude/commands/log.md": "Sum up !`git log $ARGUMENTS`" },
    fixed: { ".claude/commands/log.md": "Run git log for $ARGUMENTS, and sum it up." },
  },
  checkBlock({ host: { title, native }, template, block }) {
    const placeholder = argumentsIn(block)[0]?.placeholder;
    if (native.shellArguments !== "pasted" || !placeholder) return [];
    return [{
      at: template.locate(placeholder),
      message: `${title} pastes ${placeholder.raw} into the shell's source, where a quote or a ; in it is code`,
      fix: "keep the argument out of the block, or run the command through slash",
    }];
  },
};
