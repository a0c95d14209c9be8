import { matchAt } from "../base/text.ts";

/** What follows a command's name: the rest of a typed line, then words from the shell. */
export interface Input {
  readonly typed: string;
  readonly words: readonly string[];
}

/** One argument of a call. */
export interface Word {
  /** The word's value, without its quotes. */
  readonly text: string;
  /** The word as it stands in the line, with its quotes. */
  readonly typed: string;
  /** The white space before the word. */
  readonly gap: string;
  /** True if nobody typed the word, as with piped input. Such a word is never a reference or a named argument. */
  readonly isLiteral?: boolean;
}

/** White space, then everything up to the next white space. */
const NEXT_WORD = /(\s*)(\S+)/y;
/** The `KEY=` of `KEY="a value"`. */
const KEY_BEFORE_QUOTE = /[\w-]{1,200}=(?=["'])/y;
/** Inside a quoted word, a quote after one of these characters opens an inner string, as it does in JSON. */
const BEFORE_INNER_QUOTE = "{[(:,=";

/** What a quote character does, judged by its neighbours and by how many quotes of its kind are open. */
function roleOfQuote(
  line: string,
  at: number,
  openCount: number,
  hasNames: boolean,
): "opens" | "closes" | "closes inner" | "none" {
  const before = line[at - 1] ?? " ";
  const after = line[at + 1] ?? " ";
  if (openCount > 0 && /\s/.test(after)) return "closes";
  if (/\s/.test(before) || (hasNames && before === "=")) return "opens";
  if (openCount > 0 && BEFORE_INNER_QUOTE.includes(before)) return "opens";
  const isApostrophe = line[at] === "'" && /\w/.test(before) && /\w/.test(after);
  return openCount > 1 && !isApostrophe ? "closes inner" : "none";
}

/**
 * The passes that pair quotes. `\"` closes a word only if no later quote does, as in `"c:\dir\" next`, so the pass
 * that steps over it comes last and overrides the first.
 */
const QUOTE_PASSES = [{ quote: '"' }, { quote: "'" }, { quote: '"', skipsEscaped: true }];

/** Maps the offset of each opening quote to that of its closing quote. */
function pairQuotes(line: string, hasNames: boolean): Map<number, number> {
  const pairs = new Map<number, number>();
  for (const { quote, skipsEscaped } of QUOTE_PASSES) {
    const open: number[] = [];
    for (let at = line.indexOf(quote); at >= 0; at = line.indexOf(quote, at + 1)) {
      if (skipsEscaped && line[at - 1] === "\\") continue;
      const role = roleOfQuote(line, at, open.length, hasNames);
      if (role === "opens") open.push(at);
      else if (role === "closes") pairs.set(open.pop()!, at);
      else if (role === "closes inner") open.pop();
    }
  }
  return pairs;
}

/** Splits a typed line at white space. A quote opens only at a word's start and closes only at its end. */
function splitTyped(line: string, hasNames: boolean): Word[] {
  const quotePairs = pairQuotes(line, hasNames);
  const words: Word[] = [];
  let at = 0;
  for (let match = matchAt(NEXT_WORD, line, at); match; match = matchAt(NEXT_WORD, line, at)) {
    const [, gap = "", unquoted = ""] = match;
    const start = at + gap.length;
    const key = hasNames ? matchAt(KEY_BEFORE_QUOTE, line, start)?.[0] ?? "" : "";
    const openingQuote = start + key.length;
    const closingQuote = quotePairs.get(openingQuote);
    if (closingQuote === undefined) {
      words.push({ gap, typed: unquoted, text: unquoted });
    } else {
      const quoted = line.slice(openingQuote + 1, closingQuote);
      const value = line[openingQuote] === '"' ? quoted.replaceAll('\\"', '"') : quoted;
      words.push({ gap, typed: line.slice(start, closingQuote + 1), text: key + value });
    }
    at = start + words.at(-1)!.typed.length;
  }
  return words;
}

function splitArguments({ typed, words }: Input, hasNames = false): Word[] {
  const fromShell = words.map((text) => ({ text, typed: text, gap: " " }));
  return [...splitTyped(typed.trim(), hasNames), ...fromShell];
}

/** Whether the last argument is an unquoted `-`, which stands for piped input. */
export function endsInDash(input: Input): boolean {
  return splitArguments(input).at(-1)?.typed === "-";
}

/**
 * The arguments of a call. If the last one is `-`, piped input takes its place. Otherwise that input is returned as
 * `appended`, to go after the prompt. With `hasNames`, a quote also opens after `KEY=`.
 */
export function argumentsOf(
  { input, piped }: { input: Input; piped: string | null },
  hasNames = false,
): { words: Word[]; appended: string } {
  const words = splitArguments(input, hasNames);
  const last = words.at(-1);
  if (piped === null || last?.typed !== "-") return { words, appended: piped ?? "" };
  const pipedWord = { ...last, text: piped, typed: piped, isLiteral: true };
  return { words: words.with(-1, pipedWord), appended: "" };
}

/** Joins words as they were typed, with their quotes and spacing. This is the value of `$ARGUMENTS`. */
export function lineOf(words: readonly Word[]): string {
  return words.map(({ gap, typed }, index) => index === 0 ? typed : gap + typed).join("");
}
