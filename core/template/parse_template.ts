import type { LocatedText } from "../base/located_text.ts";
import { type Asking, lazy } from "../base/questions.ts";
import { findPositions, settlePositions } from "./positions.ts";
import { scanMarkdown } from "./scan_markdown.ts";
import type { PlaceholderMatch, Syntax } from "./syntax.ts";
import type { Placeholder, Template } from "./template.ts";

const braces = lazy(() => import("./scan_braces.ts"));
const shell = lazy(() => import("./shell/scan_shell.ts"));

function findMarks(text: string, syntax: Syntax): Map<number, PlaceholderMatch> {
  const marks = new Map<number, PlaceholderMatch>();
  const add = (placeholder: Placeholder): void => {
    const escaped = !placeholder.ignoresBackslash && placeholder.raw[0] === "$" && text[placeholder.at - 1] === "\\";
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

/** Parses a template once, in its host's syntax. */
export function* parseTemplate({ text, locate }: LocatedText, syntax: Syntax): Asking<Template> {
  const marks = findMarks(text, syntax);
  const { leftoverLabel = "", digits, hasNames, namedOnly, colonNames, referenceFolder, ignoreFiles } = syntax;
  const template = { text, locate, hasNames, namedOnly, colonNames, referenceFolder, ignoreFiles, leftoverLabel };
  if (syntax.references === "brace") return { ...template, nodes: (yield* braces()).scanBraces(text, marks, locate) };

  const scanShell = syntax.blocks && /!`|```\s*!/.test(text) ? (yield* shell()).scanShell : null;
  const scan = scanMarkdown(text, syntax, marks, scanShell);
  const hasDigits = digits && [...marks.values()].some(({ placeholder }) => placeholder.digit !== undefined);
  if (!hasDigits) return { ...template, nodes: scan.nodes };
  const settled = settlePositions(text, marks, scan, digits);
  return { ...template, nodes: scanMarkdown(text, syntax, settled, scanShell).nodes };
}
