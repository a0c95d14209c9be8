import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import { compareText } from "../../base/text.ts";
import type { ListedSkill, LoadedSkill, SkillList, SkillListRule } from "../../model/skill_list.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { mapAt, readRecord } from "../shared/records.ts";
import {
  addUserOnlyKey,
  descriptionOf,
  isForModel,
  lengthOf,
  waitsForPaths,
  whenToUseOf,
} from "../shared/skill_list.ts";
import { readSettings } from "./installed.ts";

type Settings = Readonly<Record<string, unknown>>;

const BUDGET_VARIABLE = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
const DEFAULT_FRACTION = 0.01;
/** The characters of the built-in skills, which are served first. */
const BUILT_IN_LENGTH = 6450;
const LONGEST_DESCRIPTION = 1536;

/** The settings in force. A later file overrides an earlier one, key by key within the maps that matter here. */
function* mergedSettings(workspace: Workspace): Asking<Settings> {
  const { user, project } = yield* readSettings(workspace);
  const files = [user, ...project].map((record) => record?.values ?? {});
  const merged = (key: string) => Object.assign({}, ...files.map((values) => mapAt(values, key)));
  return Object.assign({}, ...files, { env: merged("env"), skillOverrides: merged("skillOverrides") });
}

/** The characters that the list may take, and those of the model's whole window. */
function budgetOf(settings: Settings, workspace: Workspace): { limit: number; window: number | null } {
  const variable = (name: string) => mapAt(settings, "env")[name] ?? workspace.env(name);
  const replacement = Number(variable(BUDGET_VARIABLE));
  if (replacement > 0) return { limit: replacement, window: null };
  const window = /haiku|sonnet-4-5/.test(String(variable("ANTHROPIC_MODEL") ?? settings.model)) ? 800_000 : 3_000_000;
  const fraction = Number(settings.skillListingBudgetFraction);
  return { limit: Math.round(window * (fraction > 0 ? fraction : DEFAULT_FRACTION)), window };
}

/** How often the user has called each skill. */
function* readUsage(workspace: Workspace): Asking<(skill: LoadedSkill) => number> {
  const path = below(workspace.env("CLAUDE_CONFIG_DIR") || workspace.home, ".claude.json");
  const usage = mapAt((yield* readRecord(workspace, path, "the use of skills is not counted"))?.values, "skillUsage");
  return ({ name }) => Number(mapAt(usage, name).usageCount) || 0;
}

/** A skill whose `name` differs from its folder's is listed under both. */
function labelOf({ name, entry: { definition } }: LoadedSkill): string {
  const [alias = name] = definition.aliases ?? [];
  return alias === name ? name : `${name} (${alias})`;
}

function nameOnly(skill: LoadedSkill): ListedSkill {
  return { ...skill, description: null, text: `- ${labelOf(skill)}` };
}

function* inFull(skill: LoadedSkill): Asking<ListedSkill> {
  const whenToUse = yield* whenToUseOf(skill);
  const whole = [descriptionOf(skill), whenToUse].filter(Boolean).join(" - ").replaceAll("\n", " ");
  const description = whole.length > LONGEST_DESCRIPTION ? `${whole.slice(0, LONGEST_DESCRIPTION - 1)}…` : whole;
  return description ? { ...skill, description, text: `- ${labelOf(skill)}: ${description}` } : nameOnly(skill);
}

function raiseBudget(needed: number, window: number | null): string {
  if (!window) return `set ${BUDGET_VARIABLE}=${needed}`;
  return `set "skillListingBudgetFraction": ${Math.ceil(needed / window * 1000) / 1000} in ~/.claude/settings.json`;
}

function* list(loaded: readonly LoadedSkill[], workspace: Workspace): Asking<SkillList> {
  const settings = yield* mergedSettings(workspace);
  const overrides = mapAt(settings, "skillOverrides");
  const wanted: ListedSkill[] = [];
  for (const skill of loaded.filter(isForModel)) {
    const override = overrides[skill.name];
    if (waitsForPaths(skill) || override === "off" || override === "user-invocable-only") continue;
    wanted.push(override === "name-only" ? { ...nameOnly(skill), isNameOnlyByChoice: true } : yield* inFull(skill));
  }

  const { limit, window } = budgetOf(settings, workspace);
  const budget = { limit, needed: BUILT_IN_LENGTH + lengthOf(wanted) };
  if (budget.needed <= limit) return { listed: wanted, budget };

  const usesOf = yield* readUsage(workspace);
  let room = limit - BUILT_IN_LENGTH - lengthOf(wanted.map(nameOnly));
  const listed = wanted.sort((a, b) => usesOf(b) - usesOf(a) || compareText(a.name, b.name)).map((skill) => {
    const extra = skill.text.length - nameOnly(skill).text.length;
    if (extra > room) return nameOnly(skill);
    room -= extra;
    return skill;
  });
  return { listed, budget, loss: { cause: "the list is over budget", fix: raiseBudget(budget.needed, window) } };
}

export const skillList: SkillListRule = {
  seenOn: "2.1.358",
  summary: "Skills and commands share 30,000 characters, or 8,000 on a model with a small window. A description is " +
    "sent whole or not at all: first those of the skills that you use, then in alphabetical order.",
  builtInTokens: 1530,
  list,
  turnOff: ({ name }) => `set "skillOverrides": {${JSON.stringify(name)}: "off"} in ~/.claude/settings.json`,
  turnOffPlugin: (name) => `disable ${name} in Claude Code's /plugin`,
  keepForUser: addUserOnlyKey,
};
