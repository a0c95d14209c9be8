// Real templates are full of `$N` that are prices, SQL or shell examples. This file decides which are arguments.
import type { Span } from "../base/located_text.ts";
import { matchAt } from "../base/text.ts";
import { awkFields } from "../shell/awk_fields.ts";
import { type MarkdownScan, withoutCode } from "./scan_markdown.ts";
import { sqlParameters } from "./sql_parameters.ts";
import type { PlaceholderMatches, PositionSyntax } from "./syntax.ts";
import { blocksOf, type Placeholder, placeholdersOf, shellUsesOf, type TemplateNode } from "./template.ts";

/** `$N`, unless it is part of a larger number: `$10`, `$1.50`, `$2,000`. */
const POSITION = /\$(\d)(?!\d|\.\d|,\d{3})/g;
/** What makes a sum of money of `$2k`, `$1M` or `$1bn`. */
const UNIT = /(?:[kmbt]|[bmt]n|mm)(?!\w)/iy;
/** The capitals of a currency, as in `US$1`. */
const CURRENCY = /(?<=\b(?:US|AU?|CA?|HK|MX|NT|NZ|R|S))/y;
/** What makes a rate of `$2/month`. `$1/day.md` and `logs/$1/day` are paths. */
const PER_TIME =
  /(?<!\/\$\d)\/(?:h|(?:sec|second|min|minute|hr|hour|day|night|wk|week|mo|mth|month|qtr|quarter|yr|year|annum)s?)(?![\w-]|\.\w)/iy;
/** The column before a spreadsheet's row: that of `$B$2` anywhere, and that of `B$2` in a formula. */
const COLUMN = /(?<=\$[A-Z]{1,3}|[=(:,+*][A-Z])/y;

/** The headings and blank lines at the start of a Markdown text. */
const OPENING_HEADINGS = /^(?:(?:[ \t]{0,3}#{1,6}(?:[ \t].*)?|.+\n(?:=+|-{2,})[ \t]*|[ \t]*)\n){0,100}/;
/** A blank line, a heading or a fence. */
const PARAGRAPH_END = /\n[ \t]*(?:\n|#{1,6}\s|```|~~~)/;
const UNESCAPED_ARGUMENTS = /(?<!\\)\$\{?ARGUMENTS/;
/** Up to this digit, a `$N` needs no other position beside it to count as an argument. */
const HIGHEST_LONE_DIGIT = 2;

function isPrice(text: string, { at, raw }: Span): boolean {
  const end = at + raw.length;
  return Boolean(matchAt(CURRENCY, text, at) ?? matchAt(UNIT, text, end) ?? matchAt(PER_TIME, text, end));
}

/** Each `$N` that the host's own syntax reads as a position, except sums of money and spreadsheet cells. */
export function findPositions(text: string, syntax: PositionSyntax): Placeholder[] {
  const found: Placeholder[] = [];
  for (const match of text.matchAll(POSITION)) {
    const raw = match[0];
    const digit = Number(match[1]);
    const at = match.index;
    const end = at + raw.length;
    if (digit < syntax.first || (syntax.mustEndWord && /\w/.test(text[end] ?? ""))) continue;
    // An escaped one is kept, so that it loses the backslash that shields it from the host.
    const isEscaped = text[at - 1] === "\\";
    if (!isEscaped && (isPrice(text, { at, raw }) || matchAt(COLUMN, text, at))) continue;
    const slot = { kind: "position", index: digit - syntax.first } as const;
    found.push({ kind: "placeholder", at, raw, digit, slot, unfilled: syntax.staysUnfilled ? raw : "" });
  }
  return found;
}

/** The offsets of the placeholders that stand in shell blocks. */
function offsetsInBlocks(nodes: readonly TemplateNode[]): Set<number> {
  return new Set(placeholdersOf(blocksOf(nodes)).map(({ at }) => at));
}

/** Whether one of the offsets is outside code in the text's first paragraph. A heading is no paragraph. */
function isInOpeningProse(text: string, scan: MarkdownScan, offsets: ReadonlySet<number>): boolean {
  const start = OPENING_HEADINGS.exec(text)![0].length;
  const paragraph = text.slice(start).split(PARAGRAPH_END, 1)[0]!;
  const prose = withoutCode(text, scan).slice(start, start + paragraph.length);
  return [...prose.matchAll(/\$\d/g)].some(({ index }) => offsets.has(start + index));
}

/** Whether a skill takes arguments at all. Most do not, and then every `$N` in them is text. */
function takesArguments(
  text: string,
  scan: MarkdownScan,
  positions: readonly Placeholder[],
  syntax: PositionSyntax,
): boolean {
  if (!syntax.needsEvidence || UNESCAPED_ARGUMENTS.test(text)) return true;
  if (syntax.needsEvidence === "all arguments") return false;
  const inBlocks = offsetsInBlocks(scan.nodes);
  const offsets = new Set(positions.map(({ at }) => at));
  return positions.some(({ at }) => inBlocks.has(at)) || isInOpeningProse(text, scan, offsets);
}

/** A `$N` above `$2` is an argument only if one of the two positions before it is, so a lone `$5` is a price. */
function digitsInRow(used: ReadonlySet<number>, certain: ReadonlySet<number>): Set<number> {
  const kept = new Set(certain);
  for (const digit of [...used].sort()) {
    if (digit <= HIGHEST_LONE_DIGIT || kept.has(digit - 1) || kept.has(digit - 2)) kept.add(digit);
  }
  return kept;
}

/** The digits of the positions that are spelt in a way that cannot be text, such as `$ARGUMENTS[2]`. */
function certainDigits(placeholders: readonly Placeholder[], syntax: PositionSyntax): Set<number> {
  const digits = new Set<number>();
  for (const { slot, digit } of placeholders) {
    if (slot.kind === "position" && digit === undefined) digits.add(slot.index + syntax.first);
    if (slot.kind === "slice") digits.add(slot.index + syntax.first).add(slot.index + slot.count - 1 + syntax.first);
  }
  return digits;
}

function digitsOf(placeholders: readonly Placeholder[]): Set<number> {
  return new Set(placeholders.flatMap(({ digit }) => digit ?? []));
}

/** The digit that these placeholders give to the first argument. */
function firstDigit(placeholders: readonly Placeholder[], syntax: PositionSyntax): number {
  const used = digitsOf(placeholders);
  const countsFromOne = syntax.mayCountFromOne && used.has(1) && !used.has(0);
  return countsFromOne && !certainDigits(placeholders, syntax).size ? 1 : syntax.first;
}

/** The offsets of the `$N` that belong to other languages: awk's fields, and SQL's parameters. */
function foreignDollars(text: string, scan: MarkdownScan, syntax: PositionSyntax, announced: number): Set<number> {
  const inBlocks = offsetsInBlocks(scan.nodes);
  // Shell blocks are left to the shell scanner, which knows better.
  const foreign = new Set([...awkFields(text)].filter((at) => !inBlocks.has(at)));
  const inUse = placeholdersOf(scan.nodes).filter(({ at }) => !scan.fenced.has(at) && !foreign.has(at));
  const firstUnannounced = firstDigit(inUse, syntax) + announced;
  for (const { content } of scan.code) {
    for (const at of sqlParameters(content)) {
      if (!inBlocks.has(at) && Number(text[at + 1]) >= firstUnannounced) foreign.add(at);
    }
  }
  return foreign;
}

/**
 * Keeps the `$N` that are arguments, and gives each its position. `scan` is a first scan of the template, in which
 * every `$N` that might be an argument was taken for one. `announced` is how many arguments the hint names.
 */
export function settlePositions(
  text: string,
  matches: PlaceholderMatches,
  scan: MarkdownScan,
  syntax: PositionSyntax,
  announced: number,
): PlaceholderMatches {
  const foreign = foreignDollars(text, scan, syntax, announced);
  const candidates = placeholdersOf(scan.nodes).filter(({ at }) => !scan.fenced.has(at) && !foreign.has(at));
  const first = firstDigit(candidates, syntax);
  const certain = certainDigits(candidates, syntax);
  // The shell's own forms, such as `${2:-main}`, count from one. They are evidence only if the template does too.
  for (const { index } of shellUsesOf(scan.nodes)) {
    if (index !== null && first === 1) certain.add(index + 1);
  }
  const digits = digitsInRow(digitsOf(candidates), certain);
  const positions = candidates.filter(({ digit }) => digit !== undefined && digits.has(digit));
  if (!takesArguments(text, scan, positions, syntax)) digits.clear();
  const highest = [...digits].reduce((most, digit) => Math.max(most, digit), 0);

  const settled = new Map<number, Placeholder>();
  for (const [at, placeholder] of matches) {
    const { digit, raw, isEscaped } = placeholder;
    if (digit === undefined || isEscaped) {
      settled.set(at, placeholder);
    } else if (digits.has(digit) && !foreign.has(at)) {
      const rest = syntax.highestTakesRest === true && digit === highest;
      const slot = { kind: "position", index: digit - first, rest } as const;
      const unfilled = scan.fenced.has(at) ? raw : placeholder.unfilled;
      settled.set(at, { ...placeholder, slot, unfilled });
    }
  }
  return settled;
}
