import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import { type FileContents, type Place, placeIn, projectFolders, type Reader } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { skillReader, SKILLS } from "../shared/skill.ts";
import { userFolderInForce, userFolders } from "./folders.ts";

function sharedFolder({ home }: Workspace): string {
  return below(home, ".agents/skills");
}

/** A skill is no Handlebars template. Forge fills only the paths of its three folders of skills. */
const readForgeSkill: Reader = function* (file, name, workspace): Asking<FileContents> {
  const user = yield* userFolderInForce(workspace);
  const variables = new Map([
    ["{{global_skills_path}}", below(user.path, "skills")],
    ["{{agents_skills_path}}", sharedFolder(workspace)],
    ["{{local_skills_path}}", below(file.trustScope.root, ".forge/skills")],
  ]);
  return yield* skillReader({ variables: () => variables })(file, name, workspace);
};

export function forgeSkillPlaces(workspace: Workspace): Place[] {
  return [
    ...projectFolders(workspace).map((folder) => placeIn(folder, ".forge/skills", readForgeSkill, SKILLS)),
    ...userFolders(workspace).map((folder) => placeIn(folder, "skills", readForgeSkill, SKILLS)),
  ];
}

/** Forge reads the user's shared folder of skills, but not the project's. */
export function sharedSkills(workspace: Workspace): Pick<Place, "path" | "layout">[] {
  return [{ path: sharedFolder(workspace), layout: SKILLS }];
}
