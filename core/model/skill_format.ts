// What the Agent Skills format fixes for every host.
import { basename, dirname } from "node:path";

export const SKILL_FILE_NAME = "SKILL.md";

/** The most characters that a skill's name may have. */
export const LONGEST_NAME = 64;

/** The most characters that a skill's description may have. */
export const LONGEST_DESCRIPTION = 1024;

/** Whether a path has the name of a skill's file, in any letter case that a host takes. */
export function isSkillFile(path: string): boolean {
  return /(^|[\\/])skill\.md$/i.test(path);
}

/** What its path calls a Markdown file: a skill's file has the name of its folder, and any other its own. */
export function nameByPath(path: string): string {
  return basename(path) === SKILL_FILE_NAME ? basename(dirname(path)) : basename(path, ".md");
}
