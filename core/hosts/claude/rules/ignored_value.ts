import { isRecord } from "../../../base/is_record.ts";
import { locate } from "../../../formats/fields.ts";
import type { HostRule } from "../../../model/host.ts";

export const ignoredValue: HostRule = {
  id: "ignored-value",
  severity: "warning",
  doc: {
    summary: "a list or a map where the host takes only a single value",
    why: "The host passes over the key in silence, so the command runs without that setting.",
    faulty: { ".claude/commands/review.md": "---\ncontext: [fork]\n---\nReview the change.\n" },
    fixed: { ".claude/commands/review.md": "---\ncontext: fork\n---\nReview the change.\n" },
  },
  checkDefinition({ fields }) {
    return ["model", "context"].flatMap((key) => {
      const value = fields.values[key];
      if (!Array.isArray(value) && !isRecord(value)) return [];
      return [{
        at: locate(fields, key),
        message: `Claude Code passes over "${key}", since it is ${Array.isArray(value) ? "a list" : "a map"}`,
        fix: `give it a single value, as in "${key}: …"`,
      }];
    });
  },
};
