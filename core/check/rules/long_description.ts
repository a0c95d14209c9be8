import { locate } from "../../formats/fields.ts";
import { LONGEST_DESCRIPTION } from "../../model/skill_format.ts";
import type { Rule } from "../rule.ts";
import { characterCount, exampleSkill, skillField } from "../shared/skill_fields.ts";

export const longDescription: Rule = {
  id: "long-description",
  severity: "warning",
  doc: {
    summary: "a skill's description of more than 1024 characters",
    why: "That is the limit of the Agent Skills format, so a host need not take a longer one. The details belong " +
      "in the body, which the model reads when it uses the skill.",
    faulty: {
      ".agents/skills/review/SKILL.md": exampleSkill({
        description: "Reviews a change. ".repeat(60),
        body: "Review it.",
      }),
    },
    fixed: { ".agents/skills/review/SKILL.md": exampleSkill({ description: "Reviews a change." }) },
  },
  checkDefinition(context) {
    const length = characterCount(skillField(context, "description"));
    if (length <= LONGEST_DESCRIPTION) return [];
    return [{
      at: locate(context.fields, "description"),
      message: `this description has ${length} characters, and the Agent Skills format allows ${LONGEST_DESCRIPTION}`,
      fix: "say only what the skill does and when to use it, and move the rest to the body",
    }];
  },
};
