import { type Asking, lazy } from "../ask.ts";
import type { Location, SourceFile } from "../source.ts";
import { findPositions, settlePositions } from "./positions.ts";
import { scanMarkdown } from "./scan_markdown.ts";
import type { Mark, Syntax } from "./syntax.ts";
import type { Placeholder, Span, Template } from "./template.ts";

/** Where a template's text starts in its file, or a little before. */
export interface Origin {
  readonly file: SourceFile;
  readonly offset: () => number;
}

const braces = lazy(() => import("./scan_braces.ts"));
const shell = lazy(() => import("./shell/scan_shell.ts"));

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
  for (const position of syntax.digits ? findPositions(text, syntax.digits) : []) {
    if (!taken.has(position.at)) add(position);
  }
  return marks;
}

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
  const { leftoverLabel = "", digits, hasNames, namedOnly, colonNames, referenceFolder } = syntax;
  const template = { text, locate, hasNames, namedOnly, colonNames, referenceFolder, leftoverLabel };
  if (syntax.references === "brace") return { ...template, nodes: (yield* braces()).scanBraces(text, marks, locate) };

  const scanShell = syntax.blocks && /!`|```\s*!/.test(text) ? (yield* shell()).scanShell : null;
  const scan = scanMarkdown(text, syntax, marks, scanShell);
  const hasDigits = digits && [...marks.values()].some(({ placeholder }) => placeholder.digit !== undefined);
  if (!hasDigits) return { ...template, nodes: scan.nodes };
  const settled = settlePositions(text, marks, scan, digits);
  return { ...template, nodes: scanMarkdown(text, syntax, settled, scanShell).nodes };
}
