import { locate } from "../../formats/fields.ts";
import type { Rule } from "../rule.ts";

export const emptyBody: Rule = {
  id: "empty-body",
  severity: "warning",
  doc: {
    summary: "a command or skill with no text",
    why: "The model gets no instructions. A description does not take their place.",
    faulty: { ".claude/commands/review.md": "---\ndescription: Review the change\n---\n" },
    fixed: { ".claude/commands/review.md": "---\ndescription: Review the change\n---\nReview the change.\n" },
  },
  checkCommand({ entry, command }) {
    const { fields, text = command.template.text } = entry.definition;
    if (!fields || text.trim() || command.mayBeEmpty) return [];
    return [{ at: locate(fields), message: "this has no text for the model", fix: "write the prompt, or remove it" }];
  },
};
