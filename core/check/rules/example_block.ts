import { blocksOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";

/**
 * Finds a shell block with a blank that the reader is meant to fill in, such as `git show <commit>`.
 *
 * The author meant it as an example, but it runs as it stands on every call, and the shell takes `<` and `>` for
 * redirections.
 */
export const exampleBlock: Rule = {
  id: "example-block",
  severity: "warning",
  checkCommand({ command: { template } }) {
    return blocksOf(template.nodes).flatMap(({ command }) => {
      const blank = findBlank(command.raw);
      if (!blank) return [];
      return [{
        at: template.locate({ at: command.at + blank.index, raw: blank[0] }),
        message: `this block looks like an example, but it runs, with "${blank[0]}" as it stands`,
        fix: "drop the ! to make it text",
      }];
    });
  },
};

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

function findBlank(script: string): RegExpExecArray | null {
  return findAngleBlank(script) ?? BRACE_BLANK.exec(script) ?? STAND_IN_WORD.exec(script);
}
