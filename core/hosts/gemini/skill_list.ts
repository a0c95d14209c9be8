import { shellQuote } from "../../base/text.ts";
import type { SkillListRule } from "../../model/skill_list.ts";
import { listInFull } from "../shared/skill_list.ts";

export const skillList: SkillListRule = {
  seenOn: "0.72.0",
  summary: "Every skill is sent with its description and its path. disable-model-invocation has no effect.",
  builtInTokens: 240,
  list: listInFull(() => true),
  turnOff: ({ name }) => `run \`gemini skills disable ${shellQuote(name)}\``,
  turnOffPlugin: (name) => `run \`gemini extensions disable ${shellQuote(name)}\``,
};
