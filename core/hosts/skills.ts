import { join } from "node:path";
import type { Host } from "../model/host.ts";
import { placeIn, projectFolders, userFolderAt } from "../model/place.ts";
import { markdownReader } from "./shared/markdown_command.ts";
import { SKILL_FILE, SKILL_WRITER, skillSyntax, withSkillFolder } from "./shared/skill.ts";

const read = markdownReader({
  keys: ["arguments"],
  dropsJunk: true,
  define: ({ fields }) => ({
    syntax: () => skillSyntax(fields, true, "declared"),
    finish: (template) => ({ template: withSkillFolder(template, fields.file.path) }),
  }),
});

export const skills: Host = {
  id: "skills",
  title: "an agent that reads skills",
  hiddenFolders: [".agents"],
  read,
  places: (workspace) =>
    [...projectFolders(workspace, ".agents"), userFolderAt(workspace, join(workspace.home, ".agents"))]
      .map((base) => placeIn(base, "skills", read, { suffix: SKILL_FILE })),
  native: {
    keys: ["name", "description", "license", "compatibility", "metadata", "allowed-tools"],
    required: ["name", "description"],
  },
  writer: {
    ...SKILL_WRITER,
    folder: "skills",
    suffix: SKILL_FILE,
    keys: ({ name, description }) => ({ name, description: description ?? name }),
  },
};
