import { WrongType } from "../../formats/fields.ts";
import type { Rule } from "../rule.ts";

/**
 * Finds a key whose value is of the wrong kind, such as `subtask: often` where `true` or `false` belongs.
 *
 * slash does not guess what was meant, so the command cannot run.
 */
export const wrongType: Rule = {
  id: "wrong-type",
  severity: "error",
  explainFailure(failure, at) {
    if (!(failure instanceof WrongType)) return null;
    return { at, message: failure.reason, fix: "change the value; quotes make it text" };
  },
};
