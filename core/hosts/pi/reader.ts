import { basename } from "node:path";
import { isHiddenName } from "../../base/paths.ts";
import { type HostFolder, hostHome, type Layout, projectFolders, type Reader } from "../../model/place.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import type { Syntax } from "../../template/syntax.ts";
import type { PlaceholderMeaning, Slot } from "../../template/template.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { markdownReader } from "../shared/markdown_command.ts";
import { NESTED_SKILLS, readSkill } from "../shared/skill.ts";

/** `${1:-text}` or `${@:-text}`, then `${@:2}` or `${@:2:3}`, then `$@` or `$ARGUMENTS`. */
export const PLACEHOLDERS =
  /\$\{(?<target>\d+|@|ARGUMENTS):-(?<defaultText>[^}]{0,4096})\}|\$\{@:(?<start>\d+)(?::(?<length>\d+))?\}|\$(?:@|ARGUMENTS)/g;

const ALL_WORDS: Slot = { kind: "all", unquoted: true };

function meaning({ 0: raw, groups = {} }: RegExpExecArray): PlaceholderMeaning | null {
  const { target, defaultText, start, length } = groups;
  const common = { unfilled: "", isShellSpelling: !/^\$\{?ARGUMENTS/.test(raw) };
  if (start) {
    const index = Math.max(Number(start) - 1, 0);
    const count = Number(length ?? Infinity);
    return { slot: count === 1 ? { kind: "position", index } : { kind: "slice", index, count }, ...common };
  }
  const position = Number(target);
  if (position === 0) return null;
  return { slot: position ? { kind: "position", index: position - 1 } : ALL_WORDS, ...common, defaultText };
}

const SYNTAX: Syntax = { placeholders: PLACEHOLDERS, meaning, digits: { first: 1 } };

export const readPrompt: Reader = markdownReader({
  dropsJunk: true,
  describesByFirstLine: true,
  define: () => ({ syntax: () => SYNTAX }),
});

export const SKILL_PREFIX = "skill:";

/** pi calls a skill `/skill:NAME`. A Markdown file of another name than `SKILL.md` is a skill if it has a description. */
export const readPiSkill: Reader = function* (file, byPath, workspace) {
  const { definitions } = yield* readSkill(file, byPath, workspace);
  const skills = definitions.filter(({ description }) => description || basename(file.path) === SKILL_FILE_NAME);
  return {
    definitions: skills.map((skill) => ({ ...skill, aliases: [...skill.aliases ?? [], SKILL_PREFIX + skill.name] })),
  };
};

export const PROMPTS: Layout = { suffix: ".md", nameOf: (stem) => isHiddenName(stem) ? null : stem };
export const SKILL_FOLDERS: Layout = { ...NESTED_SKILLS, enters: (folder) => !isHiddenName(folder) };
export const SKILL_FILES: Layout = { ...PROMPTS, ownName: "replaces" };

export function piHome(workspace: Workspace): HostFolder {
  return hostHome(workspace, "PI_CODING_AGENT_DIR", ".pi/agent");
}

/** The project's folders, nearest first, and then the user's. */
export function piFolders(workspace: Workspace): HostFolder[] {
  return [...projectFolders(workspace, ".pi"), piHome(workspace)];
}
