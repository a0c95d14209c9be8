// What the hosts' lists of skills have in common.
import { dirname } from "node:path";
import type { ListedSkill, LoadedSkill } from "../../model/skill_list.ts";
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

/** A skill as an XML element, with its name, its description and these further children. */
export function asElement(skill: LoadedSkill, children: Readonly<Record<string, string>> = {}): ListedSkill {
  const description = descriptionOf(skill);
  const lines = Object.entries({ name: skill.name, description: description ?? "", ...children })
    .map(([tag, text]) => `    <${tag}>${text}</${tag}>`);
  return { ...skill, description, text: ["  <skill>", ...lines, "  </skill>"].join("\n") };
}

export function addUserOnlyKey({ entry }: LoadedSkill): string {
  return `add \`${USER_ONLY_KEY}: true\` to ${entry.source}`;
}

export function moveAway({ entry }: LoadedSkill): string {
  return `move ${dirname(entry.source)} out of the folder of skills`;
}
