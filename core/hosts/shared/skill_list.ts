// What the hosts' lists of skills have in common.
import type { Asking } from "../../base/questions.ts";
import { lenientTextField } from "../../formats/fields.ts";
import { readMarkdown } from "../../formats/front_matter.ts";
import type { ListedSkill, LoadedSkill, SkillListRule } from "../../model/skill_list.ts";
import { USER_ONLY_KEY } from "../../model/writer_spec.ts";

export function isSkill({ entry }: LoadedSkill): boolean {
  return entry.definition.isSkill === true;
}

/** False if the front matter has `disable-model-invocation: true`, which only some hosts honour. */
export function isForModel({ entry }: LoadedSkill): boolean {
  return !/^(true|yes)\b/i.test(String(entry.definition.fields?.values[USER_ONLY_KEY]));
}

export function descriptionOf({ entry }: LoadedSkill): string | null {
  return entry.definition.description;
}

/** The reader parses only the keys that a call needs, and leaves this key as it is typed. */
export function* whenToUseOf({ entry: { definition: { fields } } }: LoadedSkill): Asking<string | null> {
  if (fields?.values.when_to_use === undefined) return null;
  const parsed = yield* readMarkdown(fields.file, ["when_to_use"], { dropsJunk: true });
  return lenientTextField(parsed.fields, "when_to_use");
}

/** True for a skill that some hosts list only once the model has touched a file that matches its `paths`. */
export function waitsForPaths(skill: LoadedSkill): boolean {
  return isSkill(skill) && skill.entry.definition.fields?.values.paths !== undefined;
}

/** The `list` of a host that has no limit, and sends each skill that `isSent` as XML, with its description and path. */
export function listInFull(isSent: (skill: LoadedSkill) => boolean): SkillListRule["list"] {
  // deno-lint-ignore require-yield
  return function* (loaded) {
    return { listed: loaded.filter((skill) => isSkill(skill) && descriptionOf(skill) && isSent(skill)).map(asElement) };
  };
}

function asElement(skill: LoadedSkill): ListedSkill {
  const description = descriptionOf(skill);
  const text = `  <skill>
    <name>${skill.name}</name>
    <description>${description}</description>
    <location>${skill.entry.path}</location>
  </skill>`;
  return { ...skill, description, text };
}

/** The characters that these skills take in a list, with a line end after each. */
export function lengthOf(listed: readonly ListedSkill[]): number {
  return listed.reduce((sum, { text }) => sum + text.length + 1, 0);
}

export function addUserOnlyKey({ entry }: LoadedSkill): string {
  return `add \`${USER_ONLY_KEY}: true\` to ${entry.source}`;
}
