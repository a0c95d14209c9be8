import type { SkillListRule } from "../../model/skill_list.ts";
import type { Edition } from "../opencode/edition.ts";
import { listOfVersion1 } from "../opencode/skill_list.ts";

export function skillListOf(edition: Edition): SkillListRule {
  return {
    seenOn: "7.7.9",
    summary: "Every skill is sent with its description and its path. disable-model-invocation has no effect.",
    builtInTokens: 120,
    ...listOfVersion1(edition),
  };
}
