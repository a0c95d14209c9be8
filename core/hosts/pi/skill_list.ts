import type { SkillListRule } from "../../model/skill_list.ts";
import { addUserOnlyKey, isForModel, listInFull } from "../shared/skill_list.ts";

export const skillList: SkillListRule = {
  seenOn: "1.11.0",
  summary: "Every skill is sent with its description and its path.",
  builtInTokens: 0,
  list: listInFull(isForModel),
  turnOff: addUserOnlyKey,
  keepForUser: addUserOnlyKey,
};
