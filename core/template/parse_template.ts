import { type Asking, lazy } from "../ask.ts";
import type { Location, SourceFile } from "../source.ts";
import { scanMarkdown } from "./scan_markdown.ts";
import type { Mark, Marks, Syntax } from "./syntax.ts";
import { blocksOf, type Placeholder, placeholdersOf, type Span, type Template } from "./template.ts";

/** Where a template's text starts in its file, or a little before. */
export interface Origin {
  readonly file: SourceFile;
  readonly offset: () => number;
}

const braces = lazy(() => import("./scan_braces.ts"));
const shell = lazy(() => import("./scan_shell.ts"));

/** `$N`, unless it is part of a larger number: `$10`, `$1.50`, `$2,000`. */
const DIGIT = /\$(\d)(?!\d|\.\d|,\d{3})/g;

function findMarks(text: string, syntax: Syntax): Map<number, Mark> {
  const marks = new Map<number, Mark>();
  const add = (placeholder: Placeholder): void => {
    const escaped = placeholder.raw[0] === "$" && text[placeholder.at - 1] === "\\";
    marks.set(placeholder.at, { placeholder, escaped });
  };
  const taken = new Set<number>();
  for (const match of text.matchAll(syntax.placeholders)) {
    const meaning = syntax.meaning(match);
    if (meaning) add({ kind: "placeholder", at: match.index, raw: match[0], ...meaning });
    else taken.add(match.index + match[0].length - 1);
  }
  const { digits } = syntax;
  if (!digits) return marks;
  for (const { 0: raw, 1: number, index: at } of text.matchAll(DIGIT)) {
    const digit = Number(number);
    if (digit < digits.first || taken.has(at)) continue;
    const slot = { kind: "position", index: digit - digits.first } as const;
    add({ kind: "placeholder", at, raw, digit, slot, unfilled: digits.staysUnfilled ? raw : "" });
  }
  return marks;
}

/** Keeps the `$N` that are arguments, by what a first reading of the template found, and numbers them. */
function settleDigits(marks: Marks, scan: Scan, digits: NonNullable<Syntax["digits"]>): Marks {
  const used = new Set<number>();
  const certain = new Set<number>();
  for (const { slot, digit, at } of placeholdersOf(scan.nodes)) {
    if (slot.kind !== "position" || scan.fenced.has(at)) continue;
    if (digit === undefined) certain.add(slot.index + digits.first);
    else used.add(digit);
  }
  const countsFromOne = digits.mayCountFromOne && used.has(1) && !used.has(0) && !certain.size;
  const first = countsFromOne ? 1 : digits.first;
  for (const { index } of blocksOf(scan.nodes).flatMap((block) => block.ownUses)) {
    if (index !== null && first === 1) certain.add(index + 1);
  }
  const kept = new Set(certain);
  for (const digit of [...used].sort()) {
    if (digit <= 2 || kept.has(digit - 1) || kept.has(digit - 2)) kept.add(digit);
  }
  const highest = digits.highestTakesRest ? [...kept].reduce((a, b) => Math.max(a, b), 0) : null;

  const settled = new Map<number, Mark>();
  for (const [at, { placeholder, escaped }] of marks) {
    const { digit, raw, unfilled } = placeholder;
    if (digit === undefined || escaped) settled.set(at, { placeholder, escaped });
    else if (kept.has(digit)) {
      const slot = { kind: "position", index: digit - first, rest: digit === highest } as const;
      settled.set(at, {
        escaped,
        placeholder: { ...placeholder, slot, unfilled: scan.fenced.has(at) ? raw : unfilled },
      });
    }
  }
  return settled;
}

type Scan = ReturnType<typeof scanMarkdown>;

/** Escapes in JSON, YAML or TOML only lengthen the file's text, so the span is looked for from where it would be. */
export function locator({ file, offset }: Origin): (span: Span) => Location {
  return ({ at, raw }) => {
    const start = offset();
    const found = file.text.slice(start + at, start + at * 2 + 400).indexOf(/^[^\n"\\]{0,40}/.exec(raw)![0]);
    return { file, offset: found < 0 ? start : start + at + found };
  };
}

/** Parses a template once, in its host's syntax. */
export function* parseTemplate(text: string, syntax: Syntax, origin: Origin): Asking<Template> {
  const locate = locator(origin);
  const marks = findMarks(text, syntax);
  const { leftoverLabel = "", leftoverIfUnfilled = false, digits, hasNames } = syntax;
  const template = { text, locate, hasNames, leftoverLabel, leftoverIfUnfilled };
  if (syntax.references === "brace") return { ...template, nodes: (yield* braces()).scanBraces(text, marks, locate) };

  const scanShell = syntax.blocks && /!`|```\s*!/.test(text) ? (yield* shell()).scanShell : null;
  const scan = scanMarkdown(text, syntax, marks, scanShell);
  const hasDigits = digits && [...marks.values()].some(({ placeholder }) => placeholder.digit !== undefined);
  return {
    ...template,
    nodes: (hasDigits ? scanMarkdown(text, syntax, settleDigits(marks, scan, digits), scanShell) : scan).nodes,
  };
}
