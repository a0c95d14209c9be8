import { below } from "../../base/paths.ts";
import { type Asking, lazy } from "../../base/questions.ts";
import { trimTrailing } from "../../base/text.ts";
import { lenientTextField } from "../../formats/fields.ts";
import type { Host, SkillSwitches } from "../../model/host.ts";
import {
  hostHome,
  type Layout,
  type Place,
  placeIn,
  projectAndHome,
  projectFolders,
  userFolderAt,
} from "../../model/place.ts";
import { ALL_ARGUMENTS, type Syntax } from "../../template/syntax.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { markdownReader } from "../shared/markdown_command.ts";
import { PLAIN_SKILL_WRITER, readSkill, SKILL_BEHAVIOUR, skillFoldersIn, SKILLS } from "../shared/skill.ts";

const SYNTAX: Syntax = {
  placeholders: /\$ARGUMENTS/g,
  meaning: () => ALL_ARGUMENTS,
  references: "at",
  referenceStart: /(?:\.\.?|~)?\//y,
};

/** `My Flow` is `my-flow`. */
function clineName(written: string): string | null {
  const hyphenated = written.toLowerCase().replace(/[^\p{L}\p{N}_.:@]+/gu, "-");
  return trimTrailing(hyphenated, "-").replace(/^-/, "") || null;
}

const WORKFLOWS: Layout = {
  suffix: ".md",
  otherSuffixes: [".markdown", ".txt"],
  nameOf: clineName,
  foundBy: "contents",
  respellsOwnName: true,
};

const read = markdownReader({
  keys: ["name"],
  nameFrom: (fields) => clineName(lenientTextField(fields, "name") ?? ""),
  define: () => ({ syntax: () => SYNTAX }),
});

function places(workspace: Workspace): Place[] {
  const project = projectFolders(workspace, ".cline");
  const rules = projectFolders(workspace, ".clinerules");
  const user = hostHome(workspace, "CLINE_DIR", ".cline");
  const documents = userFolderAt(workspace, below(workspace.home, "Documents/Cline"));
  return [
    ...[user, ...project].map((folder) => placeIn(folder, "skills", readSkill, SKILLS)),
    ...rules.map((folder) => ({ ...placeIn(folder, "skills", readSkill, SKILLS), isSuperseded: true })),
    ...[...project, user].map((folder) => placeIn(folder, "workflows", read, WORKFLOWS)),
    placeIn(documents, "Workflows", read, WORKFLOWS),
    ...rules.map((folder) => placeIn(folder, "workflows", read, WORKFLOWS)),
  ];
}

/** A workflow or a skill is switched off in its own front matter. */
// deno-lint-ignore require-yield
function* switches(): Asking<SkillSwitches> {
  return ({ definition: { fields }, source }) => {
    const isOff = /^true\b/i.test(String(fields?.values.disabled)) || /^false\b/i.test(String(fields?.values.enabled));
    return isOff ? `it is disabled in ${source}` : null;
  };
}

export const cline: Host = {
  id: "cline",
  title: "Cline",
  hiddenFolders: [".cline", ".clinerules"],
  read,
  places,
  commandSwitches: switches,
  skillSwitches: switches,
  alsoReads: (workspace) =>
    skillFoldersIn([...projectAndHome(workspace, ".agents"), ...projectFolders(workspace, ".claude")], SKILLS),
  nativeForSkills: { ...SKILL_BEHAVIOUR, keys: [...SKILL_BEHAVIOUR.keys, "disabled", "enabled"], required: [] },
  native: { keys: ["name", "description", "disabled", "enabled"], yaml: "strict" },
  skillList: lazy(async () => (await import("./skill_list.ts")).skillList),
  skillWriter: { ...PLAIN_SKILL_WRITER, sharesNames: true },
  // Cline fills no placeholder. It puts the user's words after the workflow.
  writer: {
    folder: "workflows",
    suffix: ".md",
    keys: ({ description }) => ({ description }),
    reference: (path) => /^(?:\.\.?|~)?\//.test(path) ? `@${path}` : `@./${path}`,
    // Cline also attaches the file that a bare `@path` names.
    mayRead: /(?:(?<!\S)@|@(?=(?:\.\.?|~)?\/))"?([^\s"]+)/g,
  },
  whyNoTarget: "Cline is no target, since it approves every tool unasked and keeps a prompt's model for good; " +
    'to start it anyway, write out its command line, as in --to "cline --auto-approve false"',
};
