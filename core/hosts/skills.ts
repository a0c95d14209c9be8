import type { Host } from "../model/host.ts";
import { placeIn, projectAndHome } from "../model/place.ts";
import { CODEX_POLICY, NESTED_SKILLS, PLAIN_SKILL_WRITER, readSkill, SKILL_BEHAVIOUR } from "./shared/skill.ts";
import { SKILL_WRITER } from "./shared/skill_syntax.ts";

/** The Agent Skills format, in the folder that several agents share. */
export const skills: Host = {
  id: "skills",
  title: "Agent Skills",
  hiddenFolders: [".agents"],
  isFormatOnly: true,
  read: readSkill,
  places: (workspace) =>
    projectAndHome(workspace, ".agents").map((folder) => placeIn(folder, "skills", readSkill, NESTED_SKILLS)),
  native: SKILL_BEHAVIOUR,
  skillWriter: { ...PLAIN_SKILL_WRITER, takesCommands: true, policyFile: CODEX_POLICY },
  // `check` spells its advice in the placeholders that slash reads in a skill.
  writer: { ...PLAIN_SKILL_WRITER, ...SKILL_WRITER },
};
