import { basename, dirname } from "node:path";
import { locate } from "../../formats/fields.ts";
import type { Entry } from "../../model/entry.ts";
import type { Violation } from "../../model/finding.ts";
import { LONGEST_NAME, SKILL_FILE_NAME } from "../../model/skill_format.ts";
import type { Rule } from "../rule.ts";
import { hostsThatLoad } from "../shared/loading_hosts.ts";
import { characterCount, exampleSkill, skillField } from "../shared/skill_fields.ts";

export const skillName: Rule = {
  id: "skill-name",
  severity: "warning",
  doc: {
    summary: "a skill's name that is too long, wrongly spelt, or not its folder's",
    why: "The Agent Skills format allows at most 64 lower-case letters, digits and single hyphens, and the name " +
      "must be that of the folder. Some hosts call a skill by its name and others by its folder, and a strict " +
      "one may refuse it.",
    faulty: { ".agents/skills/review/SKILL.md": exampleSkill({ name: "Code Review" }) },
    fixed: { ".agents/skills/review/SKILL.md": exampleSkill() },
  },
  *checkDefinition(context) {
    const { entry, fields } = context;
    const name = skillField(context, "name");
    if (!name) return [];
    const length = characterCount(name);
    const isTooLong = length > LONGEST_NAME;
    const folder = otherFolderName(entry, name);
    const hosts = isTooLong || folder ? yield* hostsThatLoad(context) : [];
    const at = locate(fields, "name");
    const violations: Violation[] = [];

    // Where a host drops the skill for it, `host-rejects` reports the length.
    if (isTooLong && !hosts.some((host) => host.rejects?.(fields)?.at.offset === at.offset)) {
      const message = `this name has ${length} characters, and the Agent Skills format allows ${LONGEST_NAME}`;
      violations.push({ at, message, fix: "shorten the name, and the folder's with it" });
    }
    if (!isWellSpelt(name)) {
      const message = "the Agent Skills format allows only lower-case letters, digits and single hyphens in a name";
      const fix = folder && isWellSpelt(folder) ? `write "name: ${folder}"` : "rename the skill and its folder";
      violations.push({ at, message, fix });
    } else if (folder && hosts.some((host) => host.followsSkillFormat)) {
      const message = `the Agent Skills format requires the name to be that of the folder, "${folder}"`;
      violations.push({ at, message, fix: "rename one of the two" });
    }
    return violations;
  },
};

/** Letters of any script count, as long as they are not capitals. */
function isWellSpelt(name: string): boolean {
  return name.split("-").every((word) => /^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{Nd}]+$/u.test(word));
}

/** The name of the skill's folder, if that is the author's choice and is not `name`. */
function otherFolderName({ path, real, origin, trustScope }: Entry, name: string): string | null {
  const folder = dirname(path);
  // A skill that is a whole repository or plugin gets its folder when it is installed.
  const isRoot = folder === trustScope.project || (origin.kind === "plugin" && folder === origin.root);
  if (isRoot || basename(path) !== SKILL_FILE_NAME) return null;
  const isSame = [folder, dirname(real)].some((each) => basename(each).normalize() === name.normalize());
  return isSame ? null : basename(folder);
}
