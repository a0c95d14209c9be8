import type { LocatedText } from "../base/located_text.ts";
import { type Asking, lazy } from "../base/questions.ts";
import { findPositions, settlePositions } from "./positions.ts";
import { scanMarkdown } from "./scan_markdown.ts";
import type { PlaceholderMatch, PlaceholderMatches, Syntax } from "./syntax.ts";
import type { Placeholder, Template, TemplateNode } from "./template.ts";

const braceScanner = lazy(async () => (await import("./scan_braces.ts")).scanBraces);
const shellScanner = lazy(async () => (await import("../shell/scan_shell.ts")).scanShell);

/** The start of an inline or a fenced shell block. Without one, the shell scanner is not loaded. */
const BLOCK_OPENER = /!`|```\s*!/;

/** Finds everything that is spelt like a placeholder, wherever it stands. */
function findPlaceholders(text: string, syntax: Syntax): PlaceholderMatches {
  const matches = new Map<number, PlaceholderMatch>();
  const add = (placeholder: Placeholder): void => {
    const escaped = !placeholder.ignoresBackslash && placeholder.raw[0] === "$" && text[placeholder.at - 1] === "\\";
    matches.set(placeholder.at, { placeholder, escaped });
  };
  // A host may say that a spelling such as `$$` is plain text. Its last `$` then starts no `$N`.
  const endsOfPlainText = new Set<number>();
  for (const match of text.matchAll(syntax.placeholders)) {
    const meaning = syntax.meaning(match);
    if (meaning) add({ kind: "placeholder", at: match.index, raw: match[0], ...meaning });
    else endsOfPlainText.add(match.index + match[0].length - 1);
  }
  const positions = syntax.digits ? findPositions(text, syntax.digits) : [];
  for (const position of positions) {
    if (!endsOfPlainText.has(position.at)) add(position);
  }
  return matches;
}

/** Which `$N` are arguments depends on where they stand, so a template that has any is scanned twice. */
function* parseMarkdown(text: string, syntax: Syntax, matches: PlaceholderMatches): Asking<readonly TemplateNode[]> {
  const scanShell = syntax.blocks && BLOCK_OPENER.test(text) ? yield* shellScanner() : null;
  const firstScan = scanMarkdown(text, syntax, matches, scanShell);
  const hasDigits = [...matches.values()].some(({ placeholder }) => placeholder.digit !== undefined);
  if (!syntax.digits || !hasDigits) return firstScan.nodes;
  const settled = settlePositions(text, matches, firstScan, syntax.digits, syntax.announcedArguments ?? 0);
  return scanMarkdown(text, syntax, settled, scanShell).nodes;
}

function* parseNodes({ text, locate }: LocatedText, syntax: Syntax): Asking<readonly TemplateNode[]> {
  const matches = findPlaceholders(text, syntax);
  if (syntax.references !== "brace") return yield* parseMarkdown(text, syntax, matches);
  const scanBraces = yield* braceScanner();
  return scanBraces(text, matches, locate);
}

/** Parses a template in its host's syntax. Nothing that is inserted into it later is ever parsed. */
export function* parseTemplate(source: LocatedText, syntax: Syntax): Asking<Template> {
  const { text, locate } = source;
  const { leftoverLabel = "", hasNames, namedOnly, colonNames, referenceFolder, leftOut } = syntax;
  const nodes = yield* parseNodes(source, syntax);
  return { text, locate, hasNames, namedOnly, colonNames, referenceFolder, leftOut, leftoverLabel, nodes };
}
