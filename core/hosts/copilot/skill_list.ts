import type { Asking } from "../../base/questions.ts";
import { compareText, firstLineOf, shellQuote } from "../../base/text.ts";
import type { ListedSkill, LoadedSkill, SkillList, SkillListRule } from "../../model/skill_list.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { addUserOnlyKey, descriptionOf, isForModel, lengthOf } from "../shared/skill_list.ts";

const BUDGET_VARIABLE = "SKILL_CHAR_BUDGET";
const DEFAULT_BUDGET = 15_000;
/** The line of bare names has 5,000 characters. Its opening words take 46, and the last name needs no ", ". */
const ROOM_FOR_NAMES = 5000 - 46 + 2;
/** Where a skill comes from, in the order of the list. */
const LOCATIONS = ["project", "user", "plugin"];
const ENTITIES: Readonly<Record<string, string>> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };

function locationOf({ entry }: LoadedSkill): string {
  return entry.origin.kind === "plugin" ? "plugin" : entry.trustScope.kind;
}

/** Commands come after all the skills. */
function rankOf(skill: LoadedSkill): number {
  return skill.entry.definition.isSkill ? LOCATIONS.indexOf(locationOf(skill)) : LOCATIONS.length;
}

function elementOf(skill: LoadedSkill): ListedSkill {
  const description = descriptionOf(skill) ?? firstLineOf(skill.entry.definition.text ?? "");
  const text = `<skill>
  <name>${skill.name}</name>
  <description>${description.replace(/[&<>"']/g, (character) => `&${ENTITIES[character]};`)}</description>
  <location>${locationOf(skill)}</location>
</skill>`;
  return { ...skill, description, text };
}

function firstThatFit(skills: readonly ListedSkill[], room: number): ListedSkill[] {
  let used = 0;
  return skills.filter((skill) => (used += lengthOf([skill])) <= room);
}

// deno-lint-ignore require-yield
function* list(loaded: readonly LoadedSkill[], workspace: Workspace): Asking<SkillList> {
  const wanted = loaded
    // Prompt files are for the editor alone.
    .filter((skill) => isForModel(skill) && !skill.entry.path.endsWith(".prompt.md"))
    .sort((a, b) => rankOf(a) - rankOf(b) || compareText(a.name, b.name))
    .map(elementOf);
  const budget = { limit: Number(workspace.env(BUDGET_VARIABLE)) || DEFAULT_BUDGET, needed: lengthOf(wanted) };
  if (budget.needed <= budget.limit) return { listed: wanted, budget };

  const described = firstThatFit(wanted, budget.limit);
  const names = wanted.slice(described.length).map((skill) => ({
    ...skill,
    description: null,
    text: `${skill.name},`,
  }));
  const listed = [...described, ...firstThatFit(names, ROOM_FOR_NAMES)];
  const unnamed = wanted.length - listed.length;
  const cause = `the list is over budget${unnamed ? `, and leaves out even the names of ${unnamed} more` : ""}`;
  return { listed, budget, loss: { cause, fix: `set ${BUDGET_VARIABLE}=${budget.needed} in the environment` } };
}

export const skillList: SkillListRule = {
  seenOn: "1.0.102",
  summary: "Skills are described in alphabetical order until 15,000 characters are used. The rest go as names, " +
    "for 5,000 more.",
  builtInTokens: 0,
  list,
  turnOff: ({ name }) => `add ${JSON.stringify(name)} to disabledSkills in ~/.copilot/settings.json`,
  turnOffPlugin: (name) => `run \`copilot plugin disable ${shellQuote(name)}\``,
  keepForUser: addUserOnlyKey,
};
