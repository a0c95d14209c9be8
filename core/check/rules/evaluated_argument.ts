import type { Span } from "../../base/located_text.ts";
import { type Block, blocksOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { argumentsIn } from "../template_queries.ts";

/**
 * Finds an argument that a shell block gives to `eval`, `sh -c` or another interpreter as code.
 *
 * No quoting helps there: whoever supplies the argument chooses what runs.
 */
export const evaluatedArgument: Rule = {
  id: "evaluated-argument",
  severity: "warning",
  checkCommand({ command: { template } }) {
    return blocksOf(template.nodes).flatMap((block) => {
      const evaluated = firstEvaluated(block);
      if (!evaluated) return [];
      return [{
        at: template.locate(evaluated),
        message: `${evaluated.evaluator} takes the argument as code`,
        fix: `hand it over as data, as in sh -c '… "$1"' sh "$1"`,
      }];
    });
  },
};

/** Looks at the host's placeholders first, and then at the shell's own, such as `${1}`. */
function firstEvaluated(block: Block): (Span & { readonly evaluator: string | null }) | undefined {
  const argument = argumentsIn(block).find(({ evaluator }) => evaluator);
  if (argument) return { ...argument.placeholder, evaluator: argument.evaluator };
  return block.argumentUses.find(({ evaluator }) => evaluator);
}
