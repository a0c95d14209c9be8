const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"/g;
/** `<commit>` or `<file name>`, but not the redirections of `<in >out` and `<in 2>log`. */
const ANGLE_BLANK = /(?<!<)<[a-z][\w -]{0,40}(?<! |\d)>/i;
/** `{file}`, but not what the shell, git, gh or awk understands: `${name}`, `@{upstream}`, `{owner}`, `{print}`. */
const BRACE_BLANK = /(?<![$@%^{'\w])\{(?!owner\}|repo\}|branch\}|print\})[a-z][a-z_-]{2,40}\}/;
/** A whole block that only says "command" or "…". */
const STAND_IN_WORD = /^(?:(?:your |shell |bash )?command|cmd|\.\.\.|…)$/;

function findAngleBlank(script: string): RegExpExecArray | null {
  // In a here-document or in quotes, `<b>` is ordinary text.
  if (script.includes("<<")) return null;
  const unquoted = script.replace(QUOTED, (quoted) => " ".repeat(quoted.length));
  return ANGLE_BLANK.exec(unquoted);
}

/** The first blank in a script that its reader is meant to fill in. */
export function findBlank(script: string): RegExpExecArray | null {
  return findAngleBlank(script) ?? BRACE_BLANK.exec(script) ?? STAND_IN_WORD.exec(script);
}
