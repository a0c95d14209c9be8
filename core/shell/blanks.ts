// Finds the blanks, such as `<commit>` and `{file}`, that show a block to be an example for its reader to fill in.
import { namePattern } from "./programs.ts";

/** An escaped character, a string in quotes, or a comment. */
const NO_SHELL_SYNTAX = /\\[^]|'[^']*'|"(?:[^"\\]|\\[^])*"|(?<!\S)#.*/g;
/** What stands before a program in another language, as in `python3 -c`, `jq -r` and `awk`. */
const BEFORE_PROGRAM = new RegExp(
  `\\b(?:[jy]q|${namePattern("awk")}|${namePattern("interpreter")}[\\d.]*)(?: +-\\S+)* +$`,
);
/** How many characters before a string are searched for that. */
const LOOK_BEHIND = 40;
/** `<commit>` or `<file name>`, but not the redirections of `<in >out` and `<in 2>log`. */
const ANGLE_BLANK = /(?<!<)<[a-z][\w -]{0,40}(?<! |\d)>/i;
/** `{file}`, but not what the shell, git or gh understands: `${name}`, `@{upstream}`, `{owner}`. */
const BRACE_BLANK = /(?<![$@%^{\w])\{(?!owner\}|repo\}|branch\})[a-z][a-z_-]{2,40}\}/g;
/** The option by which `xargs` is told what to replace, as in `-I {file}`. The group is that marker. */
const XARGS_MARKER = /-I ?["']?(\{[\w-]+\})/g;
/** A whole block that only says "command" or "…". */
const STAND_IN_WORD = /^(?:(?:your |shell |bash )?command|cmd|\.\.\.|…)$/;

function spacesFor(text: string): string {
  return " ".repeat(text.length);
}

/** In quotes or a comment, `<b>` is ordinary text. */
function findAngleBlank(script: string): RegExpExecArray | null {
  return ANGLE_BLANK.exec(script.replace(NO_SHELL_SYNTAX, spacesFor));
}

/** People put a blank in double quotes, as in `test -d "{path}"`. In a program for jq or awk, braces are syntax. */
function findBraceBlank(script: string): RegExpExecArray | null {
  const searched = script.replace(NO_SHELL_SYNTAX, (part, offset: number) => {
    const before = script.slice(Math.max(0, offset - LOOK_BEHIND), offset);
    const mayHoldBlank = part.startsWith('"') && !BEFORE_PROGRAM.test(before);
    return mayHoldBlank ? part : spacesFor(part);
  });
  const markers = new Set(Array.from(script.matchAll(XARGS_MARKER), ([, marker]) => marker));
  for (const blank of searched.matchAll(BRACE_BLANK)) {
    if (!markers.has(blank[0])) return blank;
  }
  return null;
}

/** The first blank in a script that its reader is meant to fill in. */
export function findBlank(script: string): RegExpExecArray | null {
  // A here-document may hold any text at all.
  if (script.includes("<<")) return null;
  return findAngleBlank(script) ?? findBraceBlank(script) ?? STAND_IN_WORD.exec(script);
}
