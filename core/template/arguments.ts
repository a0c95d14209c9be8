/** What follows a command's name: the rest of a typed line, then words from the shell. */
export interface Input {
  readonly typed: string;
  readonly words: readonly string[];
}

export interface Word {
  readonly text: string;
  /** As it stands in the line: with its quotes, and the white space before it. */
  readonly typed: string;
  readonly gap: string;
  /** Piped input, which is never a reference or a named argument. */
  readonly piped?: boolean;
}

/** Pairs each opening quote of one kind with its closing one, in one pass. */
function pairQuotes(line: string, quote: string, pairs: Map<number, number>, named: boolean): void {
  const open: number[] = [];
  for (let at = line.indexOf(quote); at >= 0; at = line.indexOf(quote, at + 1)) {
    const [before, after] = [line[at - 1] ?? " ", line[at + 1] ?? " "];
    const [startsWord, endsWord] = [/\s/.test(before), /\s/.test(after)];
    const isApostrophe = quote === "'" && /\w/.test(before) && /\w/.test(after);
    if (open.length && endsWord) pairs.set(open.pop()!, at);
    else if (startsWord || (named && before === "=") || (open.length && "{[(:,=".includes(before))) open.push(at);
    else if (open.length > 1 && !isApostrophe) open.pop();
  }
}

/** Splits a typed line at white space. A quote opens only at a word's start and closes only at its end. */
function splitTyped(line: string, named: boolean): Word[] {
  const pairs = new Map<number, number>();
  for (const quote of `"'`) pairQuotes(line, quote, pairs, named);
  const words: Word[] = [];
  const next = named ? /(\s*)([\w-]{1,200}=(?=["']))?(\S+)/y : /(\s*)()(\S+)/y;
  for (let match; (match = next.exec(line));) {
    const [gap, key] = [match[1]!, match[2] ?? ""];
    const start = match.index + gap.length;
    const close = pairs.get(start + key.length);
    if (close !== undefined) next.lastIndex = close + 1;
    const typed = line.slice(start, next.lastIndex);
    words.push({ gap, typed, text: close === undefined ? typed : key + typed.slice(key.length + 1, -1) });
  }
  return words;
}

/** The arguments of a call. With `named`, a quote also opens after `KEY=`. */
function splitArguments({ typed, words }: Input, named = false): Word[] {
  return [...splitTyped(typed.trim(), named), ...words.map((text) => ({ text, typed: text, gap: " " }))];
}

export function endsInDash(input: Input): boolean {
  return splitArguments(input).at(-1)?.typed === "-";
}

/** The arguments, with piped input in the place of a last `-`. Otherwise that input is `appended` to the prompt. */
export function argumentsOf(
  call: { input: Input; piped: string | null },
  named = false,
): { words: Word[]; appended: string } {
  const words = splitArguments(call.input, named);
  const last = words.at(-1);
  if (call.piped === null || last?.typed !== "-") return { words, appended: call.piped ?? "" };
  return { words: words.with(-1, { ...last, text: call.piped, typed: call.piped, piped: true }), appended: "" };
}

/** The words as they were typed: `$ARGUMENTS`. */
export function lineOf(words: readonly Word[]): string {
  return words.map(({ gap, typed }, index) => index ? gap + typed : typed).join("");
}
