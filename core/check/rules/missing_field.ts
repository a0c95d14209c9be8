import { locate, MissingField } from "../../formats/fields.ts";
import type { Rule } from "../rule.ts";
import { exampleSkill } from "../shared/skill_fields.ts";

export const missingField: Rule = {
  id: "missing-field",
  severity: "error",
  doc: {
    summary: "no `template`, no `prompt`, or no key that the host requires",
    why: "The host drops such a command. Without a template, slash cannot run it either.",
    faulty: { ".agents/skills/review/SKILL.md": "---\nname: review\n---\nReview the change.\n" },
    fixed: { ".agents/skills/review/SKILL.md": exampleSkill() },
  },
  checkDefinition({ entry: { host }, fields, native }) {
    const missing = (native.required ?? []).filter((key) => !fields.values[key]);
    return missing.map((key) => ({
      at: locate(fields),
      message: `${host.title} needs "${key}"`,
      fix: `add "${key}: …"`,
    }));
  },
  explainFailure(failure, at) {
    if (!(failure instanceof MissingField)) return null;
    return { at, message: failure.reason, fix: "add it" };
  },
};
