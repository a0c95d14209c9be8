import type { Rule } from "../rule.ts";
import { firstUseOfEachPosition } from "../template_queries.ts";

/**
 * Finds `$1` without `$0` in a host that counts arguments from zero.
 *
 * The author means the first argument, and slash gives that, but the host itself gives the second.
 */
export const countsFromOne: Rule = {
  id: "counts-from-one",
  severity: "warning",
  checkCommand({ entry: { host }, command: { template } }) {
    const spellPosition = host.writer.positions?.[0];
    if (spellPosition?.(0) !== "$0") return [];
    const first = firstUseOfEachPosition(template).get(0);
    if (first?.digit !== 1) return [];
    return [{
      at: template.locate(first),
      message: "slash takes $1 for the first argument here, but this host counts from $0 and gives it the second",
      fix: "lower each number by one, or use $ARGUMENTS",
    }];
  },
};
