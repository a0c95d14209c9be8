// What the rules about a skill's name and description share.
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
