import type { SkillListRule } from "../../model/skill_list.ts";
import { isSkill } from "../shared/skill_list.ts";

export const skillList: SkillListRule = {
  seenOn: "3.0.76",
  summary: "Skills go as names alone, in the description of a tool. No setting adds their descriptions.",
  builtInTokens: 0,
  // deno-lint-ignore require-yield
  *list(loaded) {
    return { listed: loaded.filter(isSkill).map((skill) => ({ ...skill, description: null, text: `${skill.name},` })) };
  },
  turnOff: ({ entry }) => `add \`disabled: true\` to ${entry.source}`,
};
