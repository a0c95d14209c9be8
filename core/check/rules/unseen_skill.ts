import { basename } from "node:path";
import { relativePath } from "../../base/paths.ts";
import type { Violation } from "../../model/finding.ts";
import { deepestIn } from "../../model/place.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import type { Rule } from "../rule.ts";

const SKILL = "---\nname: forms\ndescription: Builds web forms\n---\nBuild the form.\n";
/** People move a skill into such a folder to switch the skill off. */
const PARKING_FOLDER =
  /^(?:.*[._-])?(?:archived?|attic|backups?|deprecated|disabled|inactive|old|retired|trash|unused)$/i;

export const unseenSkill: Rule = {
  id: "unseen-skill",
  severity: "warning",
  doc: {
    summary: "a `SKILL.md` that is misnamed, lies too deep for its host, or is a link that it skips",
    why: "A host looks for that exact name, and only so many folders deep. It passes over any other file in silence. " +
      "A skill below a folder such as _archive or disabled is meant to be unseen, and is not reported.",
    faulty: { ".claude/skills/web/forms/SKILL.md": SKILL },
    fixed: { ".claude/skills/forms/SKILL.md": SKILL },
  },
  *checkDefinition({ entry, fields, hosts, menus }) {
    const violations: Violation[] = [];
    for (const host of hosts) {
      const skip = host.menu?.skips && (yield* host.menu.skips(entry));
      const isReader = skip && (host === entry.host || (yield* menus.readBy(entry)).includes(host.id));
      if (isReader) violations.push({ ...skip, at: { file: fields.file, offset: 0 } });
    }
    return violations;
  },
  checkStraySkill({ file, home }) {
    const at = { file, offset: 0 };
    const name = basename(file.path);
    if (name !== SKILL_FILE_NAME) {
      // Outside a folder of skills, a file of this name may well be a page about skills.
      if (!home && !hasSkillHeader(file.text)) return [];
      const message = `a skill's file must be named ${SKILL_FILE_NAME}, not ${name}`;
      return [{ at, message, fix: `rename it to ${SKILL_FILE_NAME}` }];
    }
    if (!home?.place.layout) return [];
    const { host, place } = home;
    const folders = relativePath(place.path, file.path).split("/").slice(0, -1);
    const depth = folders.length;
    const deepest = deepestIn(home.place.layout);
    if (depth <= deepest || folders.slice(0, -1).some((name) => PARKING_FOLDER.test(name))) return [];
    const orList = place.origin?.kind === "plugin" && host.packaging?.pathKeys.length
      ? ", or list it in the manifest"
      : "";
    return [{
      at,
      message: `this skill lies ${depth} folders deep, and ${host.title} looks only ${deepest} deep`,
      fix: `move its folder directly into ${basename(place.path)}/${orList}`,
    }];
  },
};

function hasSkillHeader(text: string): boolean {
  return text.startsWith("---\n") && /^name:/m.test(text) && /^description:/m.test(text);
}
