import { collect } from "../../base/collect.ts";
import type { Asking } from "../../base/questions.ts";
import { shellQuote } from "../../base/text.ts";
import type { ListedSkill, LoadedSkill, SkillList, SkillListRule } from "../../model/skill_list.ts";
import {
  addUserOnlyKey,
  descriptionOf,
  isForModel,
  isSkill,
  lengthOf,
  waitsForPaths,
  whenToUseOf,
} from "../shared/skill_list.ts";

/** What the built-in skills leave of the 8,000 characters beyond which descriptions are cut to their first line. */
const ROOM = 1850;

function elementOf(skill: LoadedSkill, description: string | null): ListedSkill {
  const level = skill.entry.trustScope.kind;
  const rest = isSkill(skill) ? ` (${level})\n</description>\n<location>\n${level}\n</location>` : "\n</description>";
  const text = `<skill>\n<name>\n${skill.name}\n</name>\n<description>\n${description ?? ""}${rest}\n</skill>`;
  return { ...skill, description, text };
}

function* inFull(skill: LoadedSkill): Asking<ListedSkill> {
  return elementOf(skill, [descriptionOf(skill), yield* whenToUseOf(skill)].filter(Boolean).join(" — ") || null);
}

function* list(loaded: readonly LoadedSkill[]): Asking<SkillList> {
  const skills = loaded.filter((skill) => isForModel(skill) && !waitsForPaths(skill));
  const listed = yield* collect(skills, inFull);
  if (lengthOf(listed) <= ROOM) return { listed };
  return { listed: skills.map((skill) => elementOf(skill, descriptionOf(skill)?.split("\n")[0]?.trim() ?? null)) };
}

export const skillList: SkillListRule = {
  seenOn: "0.24.4",
  summary: "Every skill and command is sent. Once the list has more than 8,000 characters, a description is cut to " +
    "its first line.",
  builtInTokens: 1410,
  list,
  turnOff: ({ name }) => `add ${JSON.stringify(name)} to skills.disabled in ~/.qwen/settings.json`,
  turnOffPlugin: (name) => `run \`qwen extensions disable ${shellQuote(name)}\``,
  keepForUser: addUserOnlyKey,
};
