import { isRecord } from "../../base/is_record.ts";
import { silently } from "../../base/or_warn.ts";
import type { Asking } from "../../base/questions.ts";
import type { LoadedSkill, SkillListRule } from "../../model/skill_list.ts";
import { matchesWildcard } from "../../plugins/tool_rules.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { mapAt } from "../shared/records.ts";
import { listInFull } from "../shared/skill_list.ts";
import { configurations, readJsonIfMentions } from "./configuration.ts";
import { type Edition, OPENCODE } from "./edition.ts";

/** The patterns of `permission.skill` with their actions, weakest first. */
function* skillPermissions(workspace: Workspace, edition: Edition): Asking<[string, unknown][]> {
  const rules: [string, unknown][] = [];
  for (const configuration of configurations(workspace, edition).filter(({ isFolder }) => !isFolder).reverse()) {
    const fields = yield* silently(readJsonIfMentions(configuration, '"skill"', workspace));
    const { skill } = mapAt(fields?.values, "permission");
    if (skill) rules.push(...Object.entries(isRecord(skill) ? skill : { "*": skill }));
  }
  return rules;
}

/** The list of OpenCode 1 or of a fork. A skill that the model is denied is left out, and the user can still call it. */
export function listOfVersion1(edition: Edition): Pick<SkillListRule, "list" | "turnOff" | "keepForUser"> {
  const deny = ({ name }: LoadedSkill) =>
    `set "permission": {"skill": {${JSON.stringify(name)}: "deny"}} in ${edition.program}.json`;
  return {
    *list(loaded, workspace) {
      const rules = yield* skillPermissions(workspace, edition);
      const isSent = ({ name }: LoadedSkill) =>
        rules.findLast(([pattern]) => matchesWildcard(pattern, name))?.[1] !== "deny";
      return yield* listInFull(isSent)(loaded, workspace);
    },
    turnOff: deny,
    keepForUser: deny,
  };
}

export const skillList: SkillListRule = {
  seenOn: "1.19.5",
  summary: "Every skill is sent with its description and its path. Version 2.2.5 sends no paths, and unlike " +
    "version 1 it honours disable-model-invocation. The figures are those of version 1.",
  builtInTokens: 120,
  ...listOfVersion1(OPENCODE),
};
