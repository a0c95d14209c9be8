import { blocksOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { argumentsIn } from "../template_queries.ts";

/**
 * Finds an argument that stands in quotes in a shell block, as in `echo '{{args}}'`, in a host that quotes arguments
 * itself.
 *
 * The two pairs of quotes clash, so the program gets a garbled value.
 */
export const quotedArgument: Rule = {
  id: "quoted-argument",
  severity: "warning",
  checkCommand({ entry: { host: { title, native } }, command: { template } }) {
    if (native.shellArguments === "pasted") return [];
    return blocksOf(template.nodes).flatMap((block) => {
      const quoted = argumentsIn(block).find(({ quoting }) => quoting !== "word" && quoting !== "words");
      if (!quoted) return [];
      return [{
        at: template.locate(quoted.placeholder),
        message: `${title} quotes ${quoted.placeholder.raw} itself, so here its quotes become part of the value`,
        fix: "let it stand outside any quotes",
      }];
    });
  },
};
