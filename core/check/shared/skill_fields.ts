// What the rules about skills share.
import { lenientTextField } from "../../formats/fields.ts";
import type { DefinitionContext } from "../rule.ts";

/** The text of a skill's key. It is empty if the key is not set, or if the command is no skill. */
export function skillField({ entry, fields }: DefinitionContext, key: string): string {
  return entry.definition.isSkill ? lenientTextField(fields, key) ?? "" : "";
}

/** The limits count characters, and an emoji is two of the units that `length` counts. */
export function characterCount(text: string): number {
  return Array.from(text).length;
}

/** The text of the skill `review` in a rule's example. The skill is faultless unless a part is given. */
export function exampleSkill(
  { name = "review", description = "Reviews a change", body = "Review the change." } = {},
): string {
  return `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;
}
