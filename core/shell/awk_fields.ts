import { namePattern } from "./programs.ts";

const SHELL_WORD = /(?:'[^'\n]{0,200}'|"[^"\n]{0,200}"|[^\s'"]){1,200}/.source;
const GAP = /[ \t\\\n]{1,40}/.source;
const AWK_OPTION = `-[Fv][ \\t]?${SHELL_WORD}|--[\\w=-]{1,40}|-e`;
/** A call of awk, with its options, up to the end of its quoted program. The group is that program. */
const AWK_PROGRAM = new RegExp(
  `\\b${namePattern("awk")}(?:${GAP}(?:${AWK_OPTION})){0,8}${GAP}('[^']{0,4000}'|"[^"]{0,4000}")`,
  "g",
);

/** The offsets of the fields, such as `$1`, in the quoted awk programs of a text that need not be shell as a whole. */
export function* awkFields(text: string): Generator<number> {
  for (const { index, 0: call, 1: program = "" } of text.matchAll(AWK_PROGRAM)) {
    const start = index + call.length - program.length;
    for (const field of program.matchAll(/\$\d/g)) yield start + field.index;
  }
}
