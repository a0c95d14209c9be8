// How Codex reads skills, and which of them it passes over.
import { basename, dirname } from "node:path";
import { resolvePath } from "../../base/paths.ts";
import { type Asking, inspect, list } from "../../base/questions.ts";
import { matchAt } from "../../base/text.ts";
import { characterCount } from "../../check/shared/skill_fields.ts";
import { type Fields, lenientTextField, locate } from "../../formats/fields.ts";
import type { Violation } from "../../model/finding.ts";
import type { SkillSwitches } from "../../model/host.ts";
import type { FoundDefinition, Reader } from "../../model/place.ts";
import { LONGEST_NAME } from "../../model/skill_format.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { mapAt, mapsIn } from "../shared/records.ts";
import { readSkill } from "../shared/skill.ts";
import { codexHome, readConfiguration, SYSTEM_FOLDER } from "./folders.ts";

/** Codex's own skills can be called, but stay out of the user's list. */
export const readCodexSkill: Reader = function* (file, name, workspace) {
  const contents = yield* readSkill(file, name, workspace);
  if (basename(dirname(dirname(file.path))) !== SYSTEM_FOLDER) return contents;
  return { ...contents, definitions: contents.definitions.map((each) => ({ ...each, hidden: true, isBuiltIn: true })) };
};

/** Codex follows a link to a skill's folder, but not one to its file. */
export function* skipLinkedFile({ path, real }: FoundDefinition): Asking<Pick<Violation, "message" | "fix"> | null> {
  const siblings = path === real ? [] : yield* list(dirname(path));
  if (!siblings.some(({ name, kind }) => name === basename(path) && kind === "link")) return null;
  return { message: "Codex skips a SKILL.md that is a link", fix: "link the skill's folder instead, or copy the file" };
}

/** `[[skills.config]]` names a skill by the path of its file, or by its name. Only the user's own counts. */
export function* skillSwitches(workspace: Workspace): Asking<SkillSwitches> {
  const configuration = yield* readConfiguration(codexHome(workspace), workspace);
  const rules: { name: unknown; real?: string; enabled: unknown }[] = [];
  for (const { name, path, enabled } of mapsIn(mapAt(configuration?.values, "skills").config)) {
    const found = typeof path === "string" ? yield* inspect(resolvePath(workspace.cwd, path, workspace.home)) : null;
    rules.push({ name, real: found?.real, enabled });
  }
  return ({ definition, real }) => {
    const rule = rules.findLast((each) => each.name === definition.name || each.real === real);
    return rule?.enabled === false ? `it is disabled in ${configuration!.file.source}` : null;
  };
}

function rejectLongName(fields: Fields): Violation | null {
  const length = characterCount(lenientTextField(fields, "name") ?? "");
  if (length <= LONGEST_NAME) return null;
  return {
    at: locate(fields, "name"),
    message: `Codex skips a skill whose name has more than ${LONGEST_NAME} characters, and this has ${length}`,
    fix: "shorten the name, and the folder's with it",
  };
}

/** `metadata` with text, a number or a list after it. Parsing the value would load YAML for every listing of skills. */
const METADATA_WITHOUT_MAP = /metadata:(?: +(?![\s{#&*!~]|null\b)|\s*\n *- )/y;

function rejectMetadata(fields: Fields): Violation | null {
  if (!("metadata" in fields.values)) return null;
  const at = locate(fields, "metadata");
  if (!matchAt(METADATA_WITHOUT_MAP, at.file.text, at.offset)) return null;
  return {
    at,
    message: 'Codex skips a skill whose "metadata" is no map',
    fix: 'write indented "key: value" lines below it, or remove it',
  };
}

export function rejectSkill(fields: Fields): Violation | null {
  return rejectLongName(fields) ?? rejectMetadata(fields);
}
