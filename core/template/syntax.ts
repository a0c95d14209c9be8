import type { FillingRules, Placeholder, PlaceholderMeaning, Reference, ValueMeaning } from "./template.ts";

/** How a host reads `$` and a digit. */
export interface PositionSyntax {
  /** The digit of the first argument. */
  readonly first: 0 | 1;
  /** Whether a template that has `$1` and no way to name an earlier word counts from one. */
  readonly mayCountFromOne?: boolean;
  /** Whether the highest `$N` in a template takes all the remaining arguments. */
  readonly highestTakesRest?: boolean;
  /** Whether a `$N` with no argument stays as typed. Otherwise it becomes nothing. */
  readonly staysUnfilled?: boolean;
  /** Whether a letter after the digit makes it text, as in `$1st`. */
  readonly mustEndWord?: boolean;
  /**
   * Set for a skill whose front matter declares no arguments. Its `$N` count only if the text shows that it takes
   * some: by having `$ARGUMENTS` (`all arguments`), or also by a position in a block or its first paragraph (`any use`).
   */
  readonly needsEvidence?: "all arguments" | "any use";
}

/** A host's template language. */
export interface Syntax extends FillingRules {
  /** A global pattern for the placeholders other than `$N`. */
  readonly placeholders: RegExp;
  /** What a match of that pattern means, or null if it is plain text. */
  readonly meaning: (match: RegExpExecArray) => PlaceholderMeaning | null;
  /** How `$N` is read, if the host has it. */
  readonly digits?: PositionSyntax;
  /** How many arguments the command's hint names. */
  readonly announcedArguments?: number;
  /** `inline` is `` !`cmd` ``, `fence` is a fence opened with `!`. A host with `brace` references has `!{cmd}`. */
  readonly blocks?: readonly ("inline" | "fence")[];
  /** Whether `` !`cmd` `` is a block only after white space or at the start of a line. */
  readonly blockNeedsSpace?: boolean;
  /** How a reference to a file is written, if the host has them. */
  readonly references?: Reference["style"];
  /** How the path of an `@path` must start, if not every path makes a reference. A sticky pattern. */
  readonly referenceStart?: RegExp;
  /** Whether `@"with space"` is a reference. */
  readonly quotedReferences?: boolean;
  /** The text that introduces arguments which no placeholder takes, such as `ARGUMENTS: `. */
  readonly leftoverLabel?: string;
}

/** All that is spelt like a placeholder, by its offset, whether it stands in text, a block or a reference. */
export type PlaceholderMatches = ReadonlyMap<number, Placeholder>;

/** The meaning of `$ARGUMENTS`, and of its equivalents in other hosts. */
export const ALL_ARGUMENTS: PlaceholderMeaning = { slot: { kind: "all" }, unfilled: "" };

/** The meaning of a placeholder that stands for a fixed value and not for an argument, such as the project's root. */
export function fixedValue(value: string, meaning: ValueMeaning = "other"): PlaceholderMeaning {
  return { slot: { kind: "value", value, meaning }, unfilled: "" };
}
