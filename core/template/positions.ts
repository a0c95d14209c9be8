// Real templates are full of `$N` that are prices, SQL or shell examples. This file decides which are arguments.
import type { PlaceholderMatch, PlaceholderMatches, PositionSyntax } from "./syntax.ts";
import { blocksOf, type Placeholder, placeholdersOf, shellPlaceholdersOf, type TemplateNode } from "./template.ts";

/** `$N`, unless it is part of a larger number: `$10`, `$1.50`, `$2,000`. */
const POSITION = /\$(\d)(?!\d|\.\d|,\d{3})/g;
/** What makes a sum of money of `$2k`, `$1M` or `$1bn`. */
const UNIT = /(?:[kmbt]|[bmt]n|mm)(?!\w)/iy;
/** The column before a spreadsheet's row: that of `$B$2` anywhere, and that of `B$2` in a formula. */
const COLUMN = /(?<=\$[A-Z]{1,3}|[=(:,+*][A-Z])/y;

const SHELL_WORD = /(?:'[^'\n]{0,200}'|"[^"\n]{0,200}"|[^\s'"]){1,200}/.source;
const AWK_OPTION = `-[Fv][ \\t]?${SHELL_WORD}|--[\\w=-]{1,40}|-e`;
const AWK_PROGRAM = new RegExp(
  `\\b[gmn]?awk(?:[ \\t\\\\\\n]{1,40}(?:${AWK_OPTION})){0,8}[ \\t\\\\\\n]{1,40}('[^']{0,4000}'|"[^"]{0,4000}")`,
  "g",
);

/** What a first reading of a template found, with every `$N` that might be an argument taken for one. */
export interface FirstScan {
  readonly nodes: readonly TemplateNode[];
  /** The offsets of the placeholders that stand in fenced code. */
  readonly fenced: ReadonlySet<number>;
}

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** Each `$N` that the host's own syntax reads as a position, less sums of money and spreadsheet cells. */
export function findPositions(text: string, syntax: PositionSyntax): Placeholder[] {
  const found: Placeholder[] = [];
  for (const { 0: raw, 1: number, index: at } of text.matchAll(POSITION)) {
    const digit = Number(number);
    const end = at + raw.length;
    if (digit < syntax.first || (syntax.mustEndWord && /\w/.test(text[end] ?? ""))) continue;
    // An escaped one is kept, so that it loses the backslash that shields it from the host.
    const isEscaped = text[at - 1] === "\\";
    if (!isEscaped && (matchesAt(UNIT, text, end) || matchesAt(COLUMN, text, at))) continue;
    const slot = { kind: "position", index: digit - syntax.first } as const;
    found.push({ kind: "placeholder", at, raw, digit, slot, unfilled: syntax.staysUnfilled ? raw : "" });
  }
  return found;
}

/** The offsets of the placeholders that stand in shell blocks. */
function offsetsInBlocks(nodes: readonly TemplateNode[]): Set<number> {
  return new Set(blocksOf(nodes).flatMap(shellPlaceholdersOf).map(({ placeholder }) => placeholder.at));
}

/** The offsets of the fields in quoted awk programs. Shell blocks are left to the shell scanner, which knows better. */
function awkFields(text: string, inBlocks: ReadonlySet<number>): Set<number> {
  const fields = new Set<number>();
  for (const { 0: call, 1: program = "", index } of text.matchAll(AWK_PROGRAM)) {
    const start = index + call.length - program.length;
    for (const field of program.matchAll(/\$\d/g)) {
      if (!inBlocks.has(start + field.index)) fields.add(start + field.index);
    }
  }
  return fields;
}

/** Whether one of the offsets is outside code in the text's first paragraph. A heading is no paragraph. */
function isInOpeningProse(text: string, offsets: ReadonlySet<number>): boolean {
  const headings = /^(?:(?:[ \t]{0,3}#{1,6}(?:[ \t].*)?|.+\n(?:=+|-{2,})[ \t]*|[ \t]*)\n){0,100}/.exec(text)![0];
  const rest = text.slice(headings.length);
  const paragraph = rest.split(/\n[ \t]*(?:\n|#{1,6}\s|```|~~~)/, 1)[0]!;
  const prose = paragraph.replace(/(`{1,3})[^`]*\1/g, (code) => " ".repeat(code.length));
  return [...prose.matchAll(/\$\d/g)].some(({ index }) => offsets.has(headings.length + index));
}

/** Whether a skill takes arguments at all. Most do not, and then every `$N` in them is text. */
function takesArguments(
  text: string,
  reading: FirstScan,
  kept: readonly Placeholder[],
  syntax: PositionSyntax,
): boolean {
  if (!syntax.needsEvidence || /(?<!\\)\$\{?ARGUMENTS/.test(text)) return true;
  if (syntax.needsEvidence === "declared") return false;
  const inBlocks = offsetsInBlocks(reading.nodes);
  const offsets = new Set(kept.map(({ at }) => at));
  return kept.some(({ at }) => inBlocks.has(at)) || isInOpeningProse(text, offsets);
}

/** A `$N` above `$2` is an argument only in a row with others, so a lone `$5` is a price. */
function digitsInRow(used: ReadonlySet<number>, certain: ReadonlySet<number>): Set<number> {
  const kept = new Set(certain);
  for (const digit of [...used].sort()) {
    if (digit <= 2 || kept.has(digit - 1) || kept.has(digit - 2)) kept.add(digit);
  }
  return kept;
}

/** Keeps the `$N` that are arguments, by what a first reading of the template found, and gives each its position. */
export function settlePositions(
  text: string,
  marks: PlaceholderMatches,
  reading: FirstScan,
  syntax: PositionSyntax,
): PlaceholderMatches {
  const fields = awkFields(text, offsetsInBlocks(reading.nodes));
  const unfenced = placeholdersOf(reading.nodes).filter(({ at }) => !reading.fenced.has(at) && !fields.has(at));
  const used = new Set(unfenced.flatMap(({ digit }) => digit ?? []));
  // Positions that are spelt in a way that cannot be text, such as `$ARGUMENTS[2]`.
  const certain = new Set(
    unfenced.flatMap(({ slot, digit }) =>
      slot.kind === "position" && digit === undefined ? slot.index + syntax.first : []
    ),
  );
  const countsFromOne = syntax.mayCountFromOne && used.has(1) && !used.has(0) && !certain.size;
  const first = countsFromOne ? 1 : syntax.first;
  for (const { index } of blocksOf(reading.nodes).flatMap((block) => block.argumentUses)) {
    if (index !== null && first === 1) certain.add(index + 1);
  }

  const digits = digitsInRow(used, certain);
  const kept = unfenced.filter(({ digit }) => digit !== undefined && digits.has(digit));
  if (!takesArguments(text, reading, kept, syntax)) digits.clear();
  const highest = [...digits].reduce((most, digit) => Math.max(most, digit), 0);

  const settled = new Map<number, PlaceholderMatch>();
  for (const [at, mark] of marks) {
    const { placeholder, escaped } = mark;
    const { digit, raw } = placeholder;
    if (digit === undefined || escaped) settled.set(at, mark);
    else if (digits.has(digit) && !fields.has(at)) {
      const rest = syntax.highestTakesRest === true && digit === highest;
      const slot = { kind: "position", index: digit - first, rest } as const;
      const unfilled = reading.fenced.has(at) ? raw : placeholder.unfilled;
      settled.set(at, { escaped, placeholder: { ...placeholder, slot, unfilled } });
    }
  }
  return settled;
}
