import { join } from "node:path";
import { type Host, placeIn, projectBases, userBase } from "../host.ts";
import { markdownReader } from "../markdown_command.ts";
import { SKILL_FILE, SKILL_WRITING, skillSyntax, withSkillFolder } from "../skill.ts";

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
  read,
  places: (world) =>
    [...projectBases(world, ".agents"), userBase(world, join(world.home, ".agents"))]
      .map((base) => placeIn(base, "skills", read, { suffix: SKILL_FILE })),
  habits: {
    title: "an agent that reads skills",
    keys: ["name", "description", "license", "compatibility", "metadata", "allowed-tools"],
    required: ["name", "description"],
  },
  writing: {
    ...SKILL_WRITING,
    folder: "skills",
    suffix: SKILL_FILE,
    keys: ({ name, description }) => ({ name, description: description ?? name }),
  },
};
