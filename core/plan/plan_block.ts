import { wrongCall } from "../failure.ts";
import { lineOf } from "../template/arguments.ts";
import type { Block, Hole } from "../template/template.ts";
import { oneLine } from "../text.ts";
import { type Bound, wordsFor } from "./bind.ts";
import type { Run } from "./steps.ts";

/** The shell evaluates an operand, and `a[$(cmd)]` would run. */
function requireInteger(value: string, raw: string): string {
  if (/^[-+]?\d+$/.test(value)) return value;
  throw wrongCall(`${raw} is used in arithmetic, so it must be an integer, not "${oneLine(value, 40)}"`);
}

/** Turns a block into a script that names its values by variables, so that none of them is ever shell source. */
export function planBlock(block: Block, bound: Bound): Run {
  const names = new Map<string, string>();
  const variable = (value: string): string => {
    if (!names.has(value)) names.set(value, `slash_value_${names.size}`);
    return `\${${names.get(value)}}`;
  };

  const fill = ({ placeholder: { slot, raw }, quoting }: Hole): string => {
    const words = wordsFor(slot, bound);
    if (quoting === "words" && !words.length) return "";
    if (quoting === "words" && !(slot.kind === "all" && slot.oneWord)) {
      return words.map(({ text }) => `"${variable(text)}"`).join(" ");
    }
    const value = quoting === "word" && slot.kind === "all" ? words.map(({ text }) => text).join(" ") : lineOf(words);
    // To the shell, a leading zero means octal.
    if (quoting === "arithmetic") return variable(requireInteger(value, raw).replace(/(?<!\d)0+(?=\d)/, ""));
    if (quoting === "single" || quoting === "ansi") return `'"${variable(value)}"${quoting === "ansi" ? "$" : ""}'`;
    return quoting === "words" || quoting === "word" ? `"${variable(value)}"` : variable(value);
  };

  const script = block.script.map((part) => typeof part === "string" ? part : fill(part)).join("");
  const words = bound.words.map(({ text }) => text);
  for (const { raw, index } of block.ownUses.filter((use) => use.arithmetic)) {
    for (const word of index === null ? words : words.slice(index, index + 1)) {
      requireInteger(word, raw.replace("{", ""));
    }
  }
  const variables = Object.fromEntries(Array.from(names, ([value, name]) => [name, value]));
  if ([...names.keys()].some((value) => value.includes("\0"))) {
    throw wrongCall("a shell block cannot be given a NUL byte");
  }
  return { kind: "run", block, script, words, variables: { ...variables, ARGUMENTS: lineOf(bound.words) } };
}
