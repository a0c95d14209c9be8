// What the Agent Skills format fixes for every host.

export const SKILL_FILE_NAME = "SKILL.md";

/** The most characters that a skill's name may have. */
export const LONGEST_NAME = 64;
