import { Failure, usageError } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { byteLength, oneLine } from "../base/text.ts";
import { lineOf } from "../template/arguments.ts";
import type { Block, ShellPlaceholder } from "../template/template.ts";
import { type BoundArguments, wordsFor } from "./bind.ts";
import type { RunStep } from "./steps.ts";

/** `printenv ARGUMENTS`, `os.environ["ARGUMENTS"]` and the like. */
const READS_ENVIRONMENT = /env(?:iron)?\W{1,3}(?:get\W{1,2})?ARGUMENTS\b/i;
const LEADING_ZEROS = /(?<!\d)0+(?=\d)/;

function requireInteger(value: string, spelling: string): void {
  if (/^[-+]?\d+$/.test(value)) return;
  throw usageError(`${spelling} is used in arithmetic, so it must be an integer, not "${oneLine(value, 40)}"`);
}

/** The shell source that takes a placeholder's place: its variables, quoted to suit where it stands. */
function fill(
  { placeholder: { slot, raw }, quoting }: ShellPlaceholder,
  bound: BoundArguments,
  expansionOf: (value: string) => string,
): string {
  const words = wordsFor(slot, bound);
  const texts = words.map(({ text }) => text);
  const quoted = (value: string) => `"${expansionOf(value)}"`;
  switch (quoting) {
    case "words":
      if (slot.kind === "all" && slot.oneWord && words.length) return quoted(lineOf(words));
      return texts.map(quoted).join(" ");
    case "word":
      return quoted(texts.join(" "));
    case "double":
    case "document":
      return expansionOf(lineOf(words));
    case "single":
      // Nothing is expanded in single quotes, so they are closed before the variable and opened again after it.
      return `'${quoted(lineOf(words))}'`;
    case "ansi":
      return `'${quoted(lineOf(words))}$'`;
    case "arithmetic":
      if (words.length || !bound.mayLackArguments) requireInteger(lineOf(words), raw);
      // To the shell, a leading zero means octal.
      return expansionOf(lineOf(words).replace(LEADING_ZEROS, ""));
  }
}

/** Checks the arguments that the script's own `${1:-5}` or `$@` puts into arithmetic. */
function requireIntegersInOwnUses({ argumentUses }: Block, words: readonly string[]): void {
  for (const { raw, index } of argumentUses.filter((use) => use.arithmetic)) {
    const used = index === null ? words : words.slice(index, index + 1);
    for (const word of used) requireInteger(word, raw.replace("{", ""));
  }
}

/** Turns a block into a script that names its values by variables, so that none of them is ever shell source. */
export function planBlock(block: Block, bound: BoundArguments): RunStep {
  const nameByValue = new Map<string, string>();
  /** The `${name}` that gives a value in the script. */
  function expansionOf(value: string): string {
    if (value.includes("\0")) throw usageError("a shell block cannot be given a NUL byte");
    if (!nameByValue.has(value)) nameByValue.set(value, `slash_value_${nameByValue.size}`);
    return `\${${nameByValue.get(value)}}`;
  }
  const script = block.script.map((part) => typeof part === "string" ? part : fill(part, bound, expansionOf)).join("");
  const variables = Object.fromEntries(Array.from(nameByValue, ([value, name]) => [name, value]));
  const words = bound.words.map(({ text }) => text);
  requireIntegersInOwnUses(block, words);

  const line = lineOf(bound.words);
  const fitsEnvironment = line.length <= LIMITS.variableBytes && byteLength(line) <= LIMITS.variableBytes;
  if (!fitsEnvironment && READS_ENVIRONMENT.test(script)) {
    throw new Failure(`the arguments are over the limit of ${LIMITS.variableBytes} bytes for an environment variable`);
  }
  return { kind: "run", block, script, words, line, fitsEnvironment, variables };
}
