import type { Asking } from "../base/questions.ts";
import { estimateTokens } from "../expand/tokens.ts";
import type { Host } from "../model/host.ts";
import type { ListedSkill, LoadedSkill, SkillList, SkillListRule } from "../model/skill_list.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** How far `estimateTokens` overstates the o200k tokens of a list of skills. It is the median over the agents' lists. */
const OVERSTATEMENT = 1.16;

/** An agent's list of skills, and about what the list costs in every request. */
export interface ListCost extends SkillList {
  readonly rule: SkillListRule;
  /** An estimate for the listed skills alone, without the agent's built-in ones. */
  readonly tokens: number;
}

/** About how many tokens these skills take in their list. */
export function tokensOf(listed: readonly ListedSkill[]): number {
  return Math.round(estimateTokens(listed.map(({ text }) => text).join("\n")) / OVERSTATEMENT);
}

/** What an agent would tell its model if it loaded just these skills and commands. Null if its rule is not known. */
export function* listCost(host: Host, loaded: readonly LoadedSkill[], workspace: Workspace): Asking<ListCost | null> {
  if (!host.skillList) return null;
  const rule = yield* host.skillList();
  const list = yield* rule.list(loaded, workspace);
  return { ...list, rule, tokens: tokensOf(list.listed) };
}
