// What the lint rules know of a shell block. Every offset is one in the template's text.
import type { Span } from "../base/located_text.ts";

/** The parser takes quadratic time over deep nesting, so it is given no block that is over either limit. */
export const SCRIPT_LIMITS = { characters: 20_000, bracketsAndPipes: 500 } as const;

export interface ShellWord extends Span {
  /** The word without its quotes. Expansions stay as they are written. */
  readonly value: string;
}

/** A simple command, such as `git log -1`. */
export interface ShellCommand extends Span {
  /** The program and its arguments. */
  readonly words: readonly ShellWord[];
  /** Where its standard input comes from: the pipeline before it, and its redirections. */
  readonly input: readonly Span[];
  /** The body of its here-document. */
  readonly document: Span | null;
}

/** A place where a variable is read or set. */
export interface Variable extends Span {
  readonly name: string;
}

export interface Script {
  /** Whether it is over a limit, and so was not parsed. */
  readonly isTooLarge: boolean;
  /** Its first syntax error. */
  readonly error: { readonly at: number; readonly message: string } | null;
  /** Its simple commands at any depth. */
  readonly commands: readonly ShellCommand[];
  /** Each expansion of a variable. */
  readonly expansions: readonly Variable[];
  /** Each variable that is given a value, with the span of that value. */
  readonly assignments: readonly Variable[];
  /** The text that bash evaluates as arithmetic or as the name of a variable, as in `$((n))` and `${!name}`. */
  readonly evaluated: readonly Span[];
  /** The definitions of functions, in which `"$@"` is not the caller's arguments. */
  readonly functions: readonly Span[];
}

/** Whether `inner` starts inside `outer`. */
export function startsIn(outer: Span, inner: Span): boolean {
  return inner.at >= outer.at && inner.at < outer.at + outer.raw.length;
}
