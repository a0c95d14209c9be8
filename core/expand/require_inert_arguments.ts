import { usageError } from "../base/failure.ts";
import { oneLine } from "../base/text.ts";
import { couldRun, evaluatesAnything } from "../shell/evaluation.ts";
import type { RunStep } from "./steps.ts";

/** Ways for a script to read arguments without saying which. */
const READS_ANY_ARGUMENT =
  /\$\{?[@*!]|ARGUMENTS|BASH_ARGV|\b(?:shift|getopts)\b|\b(?:for|select)\s+\w+\s*(?:;|\n|do\b)/;
/** An evaluated value can itself name the other arguments. */
const NAMES_OTHER_ARGUMENTS = /\$|ARGUMENTS|BASH_/i;
/** `$1` or `${10`, with the number in one of the two groups. */
const POSITIONAL_PARAMETER = /\$(?:(\d)|\{(\d{1,9}))/g;

/** The values that a block can get hold of. */
function valuesSeenBy({ script, variables, words }: RunStep): string[] {
  const positions = Array.from(script.matchAll(POSITIONAL_PARAMETER), (match) => Number(match[1] ?? match[2]));
  const seen = Object.values(variables).concat(positions.flatMap((position) => words[position - 1] ?? []));
  const seesAll = READS_ANY_ARGUMENT.test(script) || seen.some((value) => NAMES_OTHER_ARGUMENTS.test(value));
  return seesAll ? seen.concat(words) : seen;
}

/**
 * Refuses a call in which bash might run an argument by itself, as it does with `x[$(command)]` in arithmetic.
 * All the blocks count as one, since a block can leave a value in a file for the next.
 */
export function requireInertArguments(runs: readonly RunStep[]): void {
  const values = [...new Set(runs.flatMap(valuesSeenBy))];
  if (!couldRun(values)) return;
  const evaluating = runs.find(({ script }) => evaluatesAnything(script, values));
  if (!evaluating) return;
  const value = values.find((each) => couldRun([each])) ?? values.join(" ");
  throw usageError(
    `the shell could run a part of the argument "${oneLine(value, 60)}", because the block ` +
      `\`${oneLine(evaluating.block.command.raw, 60)}\` evaluates variables as numbers or names; ` +
      "leave out the backticks, $(…) and ${…}",
  );
}
