import { locate } from "../../formats/fields.ts";
import type { Rule } from "../rule.ts";

export const malformedModel: Rule = {
  id: "malformed-model",
  severity: "warning",
  doc: {
    summary: "a model that is not named as its host names them",
    why: "The host cannot find the model, so the command does not run on the one that its author chose.",
    faulty: { ".opencode/commands/review.md": "---\nmodel: sonnet\n---\nReview the change.\n" },
    fixed: { ".opencode/commands/review.md": "---\nmodel: anthropic/claude-sonnet-4-5\n---\nReview the change.\n" },
  },
  checkCommand({ entry: { host, definition: { fields } }, command: { model } }) {
    const naming = host.native.model;
    if (!fields || !model || !naming || naming.pattern.test(model)) return [];
    return [{
      at: locate(fields, "model"),
      message: `${host.title} does not know a model by a name like "${model}"`,
      fix: `write it as ${naming.form}`,
    }];
  },
};
