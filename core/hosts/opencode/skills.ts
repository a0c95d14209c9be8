import { dirname } from "node:path";
import { isRecord } from "../../base/is_record.ts";
import { orWarn, silently } from "../../base/or_warn.ts";
import { resolvePath } from "../../base/paths.ts";
import { type Asking, isTrusted, isUsersOrTrusted, warn } from "../../base/questions.ts";
import { withOwnSkill } from "../../model/own_skill.ts";
import { type Place, projectAndHome, type Reader } from "../../model/place.ts";
import { inspectNamed } from "../../workspace/network_paths.ts";
import { isWithheld } from "../../workspace/private_paths.ts";
import { isSwitchedOn, type Workspace } from "../../workspace/workspace.ts";
import { installedFolder, withoutRepeats } from "../shared/plugin.ts";
import { textsIn } from "../shared/records.ts";
import { NESTED_SKILLS, skillFoldersIn } from "../shared/skill.ts";
import { configurations, readJsonIfMentions } from "./configuration.ts";
import type { Edition } from "./edition.ts";
import { hasSubstitution, resolveValue } from "./substitute.ts";

/** The folders of skills that configurations name under `skills.paths`. A relative one starts from the project. */
export function* configuredSkillPlaces(workspace: Workspace, edition: Edition, read: Reader): Asking<Place[]> {
  const places: Place[] = [];
  for (const configuration of configurations(workspace, edition).filter(({ isFolder }) => !isFolder)) {
    const fields = yield* silently(readJsonIfMentions(configuration, '"skills"', workspace));
    const { trustScope } = configuration;
    const written = fields?.values.skills;
    for (const relative of textsIn(isRecord(written) ? written.paths : written)) {
      const waitsForTrust = `${fields!.file.source}: the skills in ${relative} are read only after \`slash trust\``;
      if (hasSubstitution(relative) && !(yield* isUsersOrTrusted(trustScope))) {
        yield* warn(waitsForTrust);
        continue;
      }
      const filled = yield* orWarn(resolveValue(relative, fields!, ["skills"], workspace), "its skills are left out");
      if (!filled) continue;
      const path = resolvePath(trustScope.root, String(filled), workspace.home);
      const found = yield* inspectNamed(trustScope, path);
      if (!found) continue;
      if ((yield* isWithheld(workspace, trustScope, found)) && !(yield* isTrusted(trustScope.owner))) {
        yield* warn(waitsForTrust);
        continue;
      }
      const isUsers = trustScope.kind === "user";
      const folder = isUsers
        ? installedFolder(path, true, { ...configuration, path: dirname(configuration.path) }, workspace)
        : { path, trustScope };
      places.push(...withOwnSkill({ ...folder, distance: Infinity, read, layout: NESTED_SKILLS }));
    }
  }
  return withoutRepeats(places);
}

/** The folders of other hosts' skills that are in the menu too. */
export function borrowedSkills(workspace: Workspace, { prefix }: Edition): Pick<Place, "path" | "layout">[] {
  if (isSwitchedOn(workspace, `${prefix}_DISABLE_EXTERNAL_SKILLS`)) return [];
  const names = isSwitchedOn(workspace, `${prefix}_DISABLE_CLAUDE_CODE_SKILLS`) ? [".agents"] : [".claude", ".agents"];
  return skillFoldersIn(names.flatMap((name) => projectAndHome(workspace, name)), NESTED_SKILLS);
}
