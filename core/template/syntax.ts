import type { Placeholder, Reference, Slot } from "./template.ts";

/** What a spelling of a placeholder means. */
export interface Meaning {
  readonly slot: Slot;
  readonly unfilled: string | null;
}

/** A host's template language. */
export interface Syntax {
  /** Placeholders other than `$N`: a global pattern, and what a match means (null: plain text). */
  readonly placeholders: RegExp;
  readonly meaning: (match: RegExpExecArray) => Meaning | null;
  /** Whether the host has `KEY=value` arguments, so that a quote also opens after the `=`. */
  readonly hasNames?: boolean;
  /** `$N`, where the host has it. */
  readonly digits?: {
    readonly first: 0 | 1;
    /** Whether a template that has `$1` and no way to name an earlier word counts from one. */
    readonly mayCountFromOne?: boolean;
    readonly highestTakesRest?: boolean;
    readonly staysUnfilled?: boolean;
  };
  /** `inline` is `` !`cmd` ``, `fence` a fence opened with `!`, `brace` is `!{cmd}`. */
  readonly blocks?: readonly ("inline" | "fence" | "brace")[];
  readonly references?: Reference["style"];
  /** Whether `@"with space"` is a reference. */
  readonly quotedReferences?: boolean;
  readonly leftoverLabel?: string;
  readonly leftoverIfUnfilled?: boolean;
}

/** A placeholder's spelling, found before it is known whether it stands in text, a block or a reference. */
export interface Mark {
  readonly placeholder: Placeholder;
  /** After a backslash, it is text. */
  readonly escaped: boolean;
}

/** Marks by the offset where each starts. */
export type Marks = ReadonlyMap<number, Mark>;

export const ALL_ARGUMENTS: Meaning = { slot: { kind: "all" }, unfilled: "" };

export function valueOf(value: string, meaning: "root" | "other" = "other"): Meaning {
  return { slot: { kind: "value", value, meaning }, unfilled: "" };
}
