import type { LocatedText, Span } from "../base/located_text.ts";
import type { Location, SourceText } from "../base/source.ts";
import { matchAt } from "../base/text.ts";

/** The backslash escapes of JSON, YAML and TOML. They agree wherever more than one of them has an escape. */
export const BACKSLASH_ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^])/y;
/** In YAML's single quotes, two apostrophes stand for one. */
const DOUBLED_APOSTROPHE = /''/y;
/** The characters that stand for white space after a backslash, as `n` does in `\n`. */
const WHITE_SPACE_ESCAPE = /[ntrfvLP_\s]/;

/** Where a string's content starts in its file, after any opening quote, and the escapes that it may hold. */
export interface StringLiteral {
  readonly start: number;
  readonly escape?: RegExp;
}

/** For each character of a string's value, where it starts and ends in the file. */
interface CharacterOffsets {
  readonly starts: number[];
  readonly ends: number[];
}

/** How many characters other than white space a written character or escape stands for. */
function visibleLength(unit: string): number {
  if (unit.length === 1) return /\s/.test(unit) ? 0 : 1;
  if (unit.length === 2) return WHITE_SPACE_ESCAPE.test(unit[1]!) ? 0 : 1;
  const character = String.fromCodePoint(parseInt(unit.slice(2), 16));
  return /\s/.test(character) ? 0 : character.length;
}

/**
 * Finds each character of a string's value in the file. Folding, indentation and trimming change only white space, so
 * the other characters of the value and of the literal pair up in order. A character of white space is placed at the
 * end of the one before it.
 */
function pairCharacters(value: string, written: string, { start, escape }: StringLiteral): CharacterOffsets {
  const starts: number[] = [];
  const ends: number[] = [];
  const add = (from: number, to: number): void => {
    starts.push(from);
    ends.push(to);
  };
  let at = start;
  while (starts.length < value.length) {
    if (/\s/.test(value[starts.length]!) || at >= written.length) {
      add(at, at);
      continue;
    }
    const unit = (escape && matchAt(escape, written, at)?.[0]) ?? written[at]!;
    const length = visibleLength(unit);
    for (let count = 0; count < length; count++) add(at, at + unit.length);
    at += unit.length;
  }
  return { starts, ends };
}

/** A string's value, tied to the literal that it was read from. `findLiteral` is called only if a span is asked for. */
export function literalText(value: string, file: SourceText, findLiteral: () => StringLiteral): LocatedText {
  let offsets: CharacterOffsets | undefined;
  const locate = ({ at, raw }: Span): Location => {
    offsets ??= pairCharacters(value, file.text, findLiteral());
    const { starts, ends } = offsets;
    const offset = starts[at] ?? ends.at(-1) ?? findLiteral().start;
    const end = raw ? ends[at + raw.length - 1] ?? offset : offset;
    return { file, offset, length: end - offset };
  };
  return { text: value, locate };
}

/** A key and its colon, then any comments, anchor and tag, then the quote or the header that opens the value. */
const YAML_VALUE_START = /[^:\n]*:(?:\s|(?<=\s)#.*|[&!]\S*(?=\s))*(["']|[|>][-+\d]*(?:[ \t]+#.*)?(?=[ \t]*\n))?/y;

/** The YAML scalar that follows the key at `keyOffset`. */
export function yamlLiteral(file: SourceText, keyOffset: number, value: string): StringLiteral {
  const [matched = "", opener = ""] = matchAt(YAML_VALUE_START, file.text, keyOffset) ?? [];
  const start = keyOffset + matched.length;
  // Front matter that YAML rejects is taken as it was typed, quotes and all.
  if (opener && file.text.startsWith(value, start - opener.length)) return { start: start - opener.length };
  if (opener === '"') return { start, escape: BACKSLASH_ESCAPE };
  return opener === "'" ? { start, escape: DOUBLED_APOSTROPHE } : { start };
}
