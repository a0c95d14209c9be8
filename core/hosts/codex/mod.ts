import { deferred } from "../../base/questions.ts";
import { characterCount } from "../../check/shared/skill_fields.ts";
import { type Fields, lenientTextField, locate } from "../../formats/fields.ts";
import type { Violation } from "../../model/finding.ts";
import type { Host } from "../../model/host.ts";
import { type Place, placeIn, projectAndHome, projectFolders } from "../../model/place.ts";
import { LONGEST_NAME } from "../../model/skill_format.ts";
import { ALL_ARGUMENTS, type Syntax } from "../../template/syntax.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hintOf, MARKDOWN_WRITER, markdownReader } from "../shared/markdown_command.ts";
import { CODEX_POLICY, PLAIN_SKILL_WRITER, readSkill, SKILL_BEHAVIOUR, skillFoldersIn } from "../shared/skill.ts";
import { CODEX_SKILLS, codexHome } from "./folders.ts";
import { codexPluginAt, codexPluginPlaces, codexSkillSwitches } from "./plugins.ts";
import { codexTarget } from "./target.ts";

// `$$` is matched so that what follows it is no placeholder, and `\$NAME` so that it loses its backslash.
const POSITIONAL: Syntax = {
  placeholders: /\$\$|\$ARGUMENTS|(?<=\\)\$[A-Z]/g,
  hasNames: true,
  meaning: ([raw]) => raw === "$$" ? null : ALL_ARGUMENTS,
  digits: { first: 1 },
};

const NAME = /\$\$|\$(?!ARGUMENTS\b)([A-Z][A-Z\d_]*)/g;

function hasNames(body: string): boolean {
  return [...body.matchAll(NAME)].some(({ 1: name, index }) => name && body[index - 1] !== "\\");
}

/** A name is required unless the hint has it in square brackets, as `LEVEL` is in `SRC=<file> [LEVEL=<short|long>]`. */
function namedSyntax(hint: string): Syntax {
  const bracketed = hint.match(/(?<!=)\[[^\]]*\]?/g) ?? [];
  const optional = new Set(bracketed.flatMap((text) => text.match(/[A-Z][A-Z\d_]*/g) ?? []));
  return {
    hasNames: true,
    namedOnly: true,
    placeholders: NAME,
    meaning: ([, name]) => name ? { slot: { kind: "named", name }, unfilled: optional.has(name) ? "" : null } : null,
  };
}

const read = markdownReader({
  keys: ["argument_hint"],
  dropsJunk: true,
  isVerbatim: true,
  define: ({ fields: { values }, body }) => {
    const hint = hintOf(values.argument_hint) ?? hintOf(values["argument-hint"]);
    return { hint, syntax: () => hasNames(body.text) ? namedSyntax(hint ?? "") : POSITIONAL };
  },
});

/** Codex no longer reads its custom prompts, so slash is a way to keep them in use. */
function places(workspace: Workspace): Place[] {
  const folders = [...projectFolders(workspace, ".codex"), codexHome(workspace)];
  return [
    ...folders.map((folder) => ({ ...placeIn(folder, "prompts", read, { suffix: ".md" }), isRetired: true })),
    ...folders.map((folder) => placeIn(folder, "skills", readSkill, CODEX_SKILLS)),
  ];
}

const escapeSkillMentions = deferred(async () => (await import("./skill_mentions.ts")).escapeSkillMentions);

function rejectLongName(fields: Fields): Violation | null {
  const length = characterCount(lenientTextField(fields, "name") ?? "");
  if (length <= LONGEST_NAME) return null;
  return {
    at: locate(fields, "name"),
    message: `Codex skips a skill whose name has more than ${LONGEST_NAME} characters, and this has ${length}`,
    fix: "shorten the name, and the folder's with it",
  };
}

export const codex: Host = {
  id: "codex",
  title: "Codex",
  hiddenFolders: [".codex"],
  read,
  places,
  installedPlaces: codexPluginPlaces,
  pluginAt: codexPluginAt,
  packaging: {
    manifests: [".codex-plugin/plugin.json"],
    pathKeys: ["skills"],
    optionalFolders: ["skills"],
  },
  skillSwitches: codexSkillSwitches,
  alsoReads: (workspace) => skillFoldersIn(projectAndHome(workspace, ".agents"), CODEX_SKILLS),
  dropsNamesakes: true,
  nativeForSkills: {
    ...SKILL_BEHAVIOUR,
    required: ["description"],
    rejects: rejectLongName,
    yaml: "forgives colons and brackets",
  },
  native: {
    keys: ["description", "argument-hint", "argument_hint"],
    fills: /(?<!\$)\$(?:[1-9]|[A-Z][A-Z\d_]*)/g,
  },
  skillWriter: { ...PLAIN_SKILL_WRITER, takesCommands: true, keepsUserOnly: true, policyFile: CODEX_POLICY },
  writer: {
    ...MARKDOWN_WRITER,
    folder: "prompts",
    positions: [(index) => `$${index + 1}`],
    named: (name) => `$${name}`,
  },
  target: { ...codexTarget, escapeMentions: (prompt, workspace) => escapeSkillMentions(prompt, codex, workspace) },
  mcpClient: { name: /codex/i },
};
