import { dirname } from "node:path";
import { isInside } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { menuOf } from "../catalog/menu.ts";
import type { Host } from "../model/host.ts";
import type { ListedSkill } from "../model/skill_list.ts";
import { configHome, type Workspace } from "../workspace/workspace.ts";
import { type ListCost, listCost } from "./list_cost.ts";
import { listProblems } from "./list_problems.ts";
import { loadProblems } from "./load_problems.ts";
import { type Problem, worstFirst } from "./problem.ts";

/** What the doctor finds of one agent. The counts leave out what is built into the agent. */
export interface AgentReport {
  readonly host: Host;
  readonly commands: number;
  readonly skills: number;
  /** Null if it is not known what this agent tells its model. */
  readonly cost: ListCost | null;
  readonly problems: readonly Problem[];
}

/** Whether the user has a folder of this host's own. A folder that all programs share says nothing. */
export function* hasUserFolder(host: Host, workspace: Workspace): Asking<boolean> {
  const shared = [workspace.home, configHome(workspace)];
  for (const { path, distance, text } of host.places(workspace)) {
    const folder = dirname(path);
    const isOwn = distance === Infinity && text === undefined && !shared.some((each) => isInside(folder, each));
    if (isOwn && (yield* inspect(folder))) return true;
  }
  return false;
}

/** Examines one agent. `catalog` and `hosts` must be those of every host, since agents read each other's folders. */
export function* examine(
  host: Host,
  catalog: Catalog,
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<AgentReport> {
  const menu = yield* menuOf(host, catalog, workspace);
  const cost = yield* listCost(host, menu.loaded, workspace);
  const skills = menu.loaded.filter(({ entry }) => entry.definition.isSkill).length;
  const problems = [
    ...cost ? yield* listProblems(cost, menu.loaded, host) : [],
    ...yield* loadProblems(host, menu, { catalog, hosts, workspace }),
  ];
  return { host, commands: menu.loaded.length - skills, skills, cost, problems: problems.sort(worstFirst) };
}

/** About how many tokens every request spends on the list, with the agent's built-in skills. */
export function totalTokens({ tokens, rule }: ListCost): number {
  return tokens + rule.builtInTokens;
}

export function isDescribedSkill({ entry, description }: ListedSkill): boolean {
  return entry.definition.isSkill === true && description !== null;
}
