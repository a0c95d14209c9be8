import { findEvaluatedArgument } from "../../shell/argument_flow.ts";
import { scriptOf } from "../../shell/script_of.ts";
import type { Rule } from "../rule.ts";
import { argumentsIn } from "../shared/template_queries.ts";

export const evaluatedArgument: Rule = {
  id: "evaluated-argument",
  severity: "warning",
  doc: {
    summary: "an argument that a block runs as code",
    why: "Whoever supplies the argument chooses what runs, and no quoting helps. That is so if it is the " +
      "command itself, or goes to eval, sh -c, source, trap or a pipe into an interpreter, even by way of a " +
      "variable. It is also so in arithmetic, and where it names a variable, as for read and printf -v: " +
      "there bash runs the command in x[$(command)].",
    faulty: { ".gemini/commands/count.toml": 'prompt = "!{echo wc -l {{args}} | sh}"' },
    fixed: { ".gemini/commands/count.toml": 'prompt = "!{wc -l {{args}}}"' },
  },
  *checkBlock({ template, block }) {
    const evaluated = findEvaluatedArgument(argumentsIn(block), block.argumentUses, yield* scriptOf(block));
    if (!evaluated) return [];
    return [{
      at: template.locate(evaluated.span),
      message: evaluated.message,
      fix: "give it to a fixed program as data, in a word of its own",
    }];
  },
};
