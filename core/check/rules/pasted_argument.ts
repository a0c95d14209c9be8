import { blocksOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { argumentsIn } from "../template_queries.ts";

/**
 * Finds a shell block that uses an argument, in a host that pastes arguments into the block's source.
 *
 * slash passes the argument as data, but in that host a quote or a `;` in it breaks the block or runs as a command.
 */
export const pastedArgument: Rule = {
  id: "pasted-argument",
  severity: "warning",
  checkCommand({ entry: { host: { title, native } }, command: { template } }) {
    if (native.shellArguments !== "pasted") return [];
    return blocksOf(template.nodes).flatMap((block) => {
      const placeholder = argumentsIn(block)[0]?.placeholder;
      if (!placeholder) return [];
      return [{
        at: template.locate(placeholder),
        message: `${title} pastes ${placeholder.raw} into the shell's source, where a quote or a ; in it is code`,
        fix: "keep the argument out of the block, or run the command through slash",
      }];
    });
  },
};
