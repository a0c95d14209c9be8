import { WrongType } from "../../formats/fields.ts";
import type { Rule } from "../rule.ts";

export const wrongType: Rule = {
  id: "wrong-type",
  severity: "error",
  doc: {
    summary: "a value of the wrong kind, which stops the command",
    why: "slash does not guess what was meant, so the command cannot run.",
    faulty: { ".opencode/commands/review.md": "---\nsubtask: often\n---\nReview the change.\n" },
    fixed: { ".opencode/commands/review.md": "---\nsubtask: true\n---\nReview the change.\n" },
  },
  explainFailure(failure, at) {
    if (!(failure instanceof WrongType)) return null;
    return { at, message: failure.reason, fix: "change the value; quotes make it text" };
  },
};
