import { dirname } from "node:path";
import { isRecord } from "../../base/is_record.ts";
import { silently } from "../../base/or_warn.ts";
import { resolvePath } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted, warn } from "../../base/questions.ts";
import type { Place } from "../../model/place.ts";
import { isWithheld } from "../../workspace/private_paths.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { installedFolder, withoutRepeats } from "../shared/plugin.ts";
import { textsIn } from "../shared/records.ts";
import { NESTED_SKILLS, readSkill } from "../shared/skill.ts";
import { configurations } from "./configuration.ts";
import { readJsonIfMentions } from "./read_json.ts";

/** The folders of skills that configurations name under `skills.paths`. A relative one starts from the project. */
export function* configuredSkillPlaces(workspace: Workspace): Asking<Place[]> {
  const places: Place[] = [];
  for (const configuration of configurations(workspace).filter(({ isFolder }) => !isFolder)) {
    const fields = yield* silently(readJsonIfMentions(configuration, '"skills"', workspace));
    const { trustScope } = configuration;
    const written = fields?.values.skills;
    for (const relative of textsIn(isRecord(written) ? written.paths : written)) {
      const path = resolvePath(trustScope.root, relative, workspace.home);
      const found = yield* inspect(path);
      if (!found) continue;
      if ((yield* isWithheld(workspace, trustScope, found)) && !(yield* isTrusted(trustScope.owner))) {
        yield* warn(`${fields!.file.source}: the skills in ${relative} are read only after \`slash trust\``);
        continue;
      }
      const isUsers = trustScope.kind === "user";
      const folder = isUsers
        ? installedFolder(path, true, { ...configuration, path: dirname(configuration.path) }, workspace)
        : { path, trustScope };
      places.push({ ...folder, distance: Infinity, read: readSkill, layout: NESTED_SKILLS });
    }
  }
  return withoutRepeats(places);
}
