import { isAbsolute } from "node:path";
import { usageError } from "../base/failure.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import { pluginNameOf } from "../model/origin.ts";
import { LONGEST_NAME } from "../model/skill_format.ts";

/** A part of a name that is empty, `.` or `..`, or that has a backslash or a control character in it. */
const UNSAFE_PART = /^\.{0,2}$|[\\\p{Cc}]/u;
const ASCII_SKILL_NAME = /^[a-z\d]+(?:-[a-z\d]+)*$/;

/** Throws unless a file with this name would lie inside the commands folder. */
export function requireSafeName(name: string): void {
  const parts = nameKey(name).split("/");
  if (parts.some((part) => UNSAFE_PART.test(part))) {
    throw usageError(`"${name}" cannot be a name: it would leave the commands folder, or has an empty part`);
  }
}

/**
 * The name that an operand gives: `/review` is `review`. A path such as `/a/b` keeps its `/`.
 */
export function nameIn(operand: string): string {
  return operand.replace(/^\/(?=[^/]*$)/, "");
}

/** An operand is a path if it starts with `./`, `../` or `~/`, or is absolute and more than a name such as `/review`. */
export function isPath(operand: string): boolean {
  return /^(?:\.\.?(?:[\\/]|$)|~[\\/])/.test(operand) || isAbsolute(nameIn(operand));
}

/** Spells a name in lower-case letters, digits and single hyphens, as a skill's must be. The result may be empty. */
export function skillNameFor(name: string): string {
  // Most names are spelt so already, and a pattern with all of Unicode's letters is slow to compile.
  if (ASCII_SKILL_NAME.test(name) && name.length <= LONGEST_NAME) return name;
  const words = name.normalize().toLowerCase().match(/[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{Nd}]+/gu) ?? [];
  const characters = Array.from(words.join("-")).slice(0, LONGEST_NAME);
  return characters.join("").replace(/-$/, "");
}

/** Tells of a copy's new name, unless only the colon after a plugin's name changes, as it must in all of its skills. */
export function notesOnName({ definition: { name }, origin }: Entry, newName: string): string[] {
  const isExpected = newName === name || (pluginNameOf(origin) !== null && newName === name.replace(":", "-"));
  return isExpected ? [] : [`its name is respelt ${newName}, as a skill's must be`];
}

/** Throws unless a skill may have this name. */
export function requireSkillName(name: string): void {
  const respelt = skillNameFor(name);
  if (respelt === name.normalize()) return;
  const rule = `at most ${LONGEST_NAME} lower-case letters, digits and single hyphens`;
  throw usageError(`"${name}" cannot be a skill's name, which has ${rule}${respelt ? `; try ${respelt}` : ""}`);
}
