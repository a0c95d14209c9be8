// A shell block as the scanner reads it. `P` is the caller's kind of placeholder, which the scanner hands back as it is.
import type { Span } from "../base/located_text.ts";

/** What the scanner needs to know of a placeholder. */
export interface PlaceholderSpan extends Span {
  /** The N of `$N`. */
  readonly digit?: number;
  /** True if the placeholder follows a backslash, which makes it plain text. */
  readonly isEscaped?: boolean;
}

/** How the shell reads the place where a placeholder stands. */
export type Quoting =
  /** Unquoted, where each argument is a word of its own. */
  | "words"
  /** Unquoted, where the shell takes one word, as in an assignment. */
  | "word"
  | "double"
  /** In a here-document. */
  | "document"
  | "single"
  /** In `$'…'`. */
  | "ansi"
  | "arithmetic";

/** A placeholder, and how the shell reads a value in its place. */
export interface QuotedPlaceholder<P = PlaceholderSpan> {
  readonly placeholder: P;
  readonly quoting: Quoting;
  /** The program that takes the value as code, such as `eval`. */
  readonly evaluator: string | null;
}

/** A use of the arguments that the shell understands by itself: `"$@"`, `${2:-main}`, `${ARGUMENTS}`. */
export interface ShellArgumentUse extends Span {
  /** The argument's position, counted from zero. It is null for a use of all the arguments. */
  readonly index: number | null;
  readonly arithmetic: boolean;
  readonly evaluator: QuotedPlaceholder["evaluator"];
}

export interface ShellBlock<P = PlaceholderSpan> extends Span {
  readonly kind: "block";
  /** The command as written, and where it starts. */
  readonly command: Span;
  /** The shell source to run, with placeholders where the values go. */
  readonly script: readonly (string | QuotedPlaceholder<P>)[];
  readonly argumentUses: readonly ShellArgumentUse[];
}
