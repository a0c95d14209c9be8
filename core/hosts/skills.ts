import type { Host } from "../model/host.ts";
import { placeIn } from "../model/place.ts";
import { NESTED_SKILLS, projectAndHome, readSkill, SKILL_BEHAVIOUR, SKILL_FILE } from "./shared/skill.ts";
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
  writer: {
    ...SKILL_WRITER,
    folder: "skills",
    suffix: SKILL_FILE,
    keys: ({ name, description }) => ({ name, description: description ?? name }),
  },
};
