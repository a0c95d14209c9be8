import { basename, dirname } from "node:path";
import { orWarn } from "../../base/or_warn.ts";
import type { Asking } from "../../base/questions.ts";
import { isForbiddenBy } from "../../convert/skills/user_only.ts";
import { LONGEST_DESCRIPTION } from "../../model/skill_format.ts";
import type { ListedSkill, LoadedSkill, SkillList, SkillListRule } from "../../model/skill_list.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { mapAt } from "../shared/records.ts";
import { CODEX_POLICY } from "../shared/skill.ts";
import { descriptionOf, isSkill } from "../shared/skill_list.ts";
import { codexHome, readConfiguration } from "./folders.ts";

/** Codex budgets in tokens, and counts four bytes for one. */
const CHARACTERS_PER_TOKEN = 4;
/** This is 2% of a window of 272,000. */
const DEFAULT_TOKENS = 5440;
const MOST_TOKENS = 10_000;
/** The characters of the built-in skills' names and paths, and how many such skills there are. */
const BUILT_IN = { length: 200, count: 4 };

/** The line of a skill whose description may have `length` characters. Paths start from a numbered root. */
function lineOf(skill: LoadedSkill, length: number): ListedSkill {
  const description = descriptionOf(skill)?.replace(/\s+/g, " ").slice(0, length).trim() || null;
  const file = `(file: r0/${basename(dirname(skill.entry.path))}/SKILL.md)`;
  return { ...skill, description, text: `- ${skill.name}: ${description ? `${description} ` : ""}${file}` };
}

function lengthOf(skills: readonly LoadedSkill[], share: number): number {
  const builtIn = BUILT_IN.length + BUILT_IN.count * Math.min(share, 300);
  return skills.reduce((sum, skill) => sum + lineOf(skill, share).text.length + 1, builtIn);
}

/** The most characters that each description can have within the limit. */
function evenShare(skills: readonly LoadedSkill[], limit: number): number {
  let share = 0;
  for (let step = LONGEST_DESCRIPTION; step >= 1; step /= 2) {
    if (share + step <= LONGEST_DESCRIPTION && lengthOf(skills, share + step) <= limit) share += step;
  }
  return share;
}

function* list(loaded: readonly LoadedSkill[], workspace: Workspace): Asking<SkillList> {
  const skills: LoadedSkill[] = [];
  for (const skill of loaded.filter(isSkill)) {
    if (!(yield* orWarn(isForbiddenBy(CODEX_POLICY, skill.entry), "it counts as the model's"))) skills.push(skill);
  }
  const settings = (yield* readConfiguration(codexHome(workspace), workspace))?.values;
  if (mapAt(settings, "features").omit_skill_descriptions !== false) {
    const fix = "set omit_skill_descriptions = false under [features] in ~/.codex/config.toml";
    return { listed: skills.map((skill) => lineOf(skill, 0)), loss: { cause: "it sends none by default", fix } };
  }

  const tokens = Math.min(Number(mapAt(settings, "skills").max_context_tokens) || DEFAULT_TOKENS, MOST_TOKENS);
  const budget = { limit: tokens * CHARACTERS_PER_TOKEN, needed: lengthOf(skills, LONGEST_DESCRIPTION) };
  const share = evenShare(skills, budget.limit);
  const listed = skills.map((skill) => lineOf(skill, share));
  if (budget.needed <= budget.limit) return { listed, budget };
  const raise = `set max_context_tokens = ${MOST_TOKENS} under [skills] in ~/.codex/config.toml`;
  const cause = `the list is over budget, so each is cut to about ${share} characters`;
  return { listed, budget, loss: { cause, fix: tokens < MOST_TOKENS ? raise : undefined } };
}

export const skillList: SkillListRule = {
  seenOn: "0.177.4",
  summary: "Skills go as a name and a path alone, as seen with a custom provider. With omit_skill_descriptions off, " +
    "the descriptions share 2% of the window evenly.",
  builtInTokens: 70,
  list,
  turnOff: ({ entry }) =>
    `add [[skills.config]] with path = ${JSON.stringify(entry.real)} and enabled = false to ~/.codex/config.toml`,
  turnOffPlugin: (name) => `set enabled = false under [plugins."${name}@…"] in ~/.codex/config.toml`,
  keepForUser: ({ entry }) =>
    `write \`policy: {allow_implicit_invocation: false}\` in ${dirname(entry.source)}/${CODEX_POLICY.name}`,
};
