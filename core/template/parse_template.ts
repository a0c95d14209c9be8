import type { LocatedText } from "../base/located_text.ts";
import { findPositions, settlePositions } from "./positions.ts";
import { scanBraces } from "./scan_braces.ts";
import { scanMarkdown } from "./scan_markdown.ts";
import { withoutShellExamples } from "./shell_examples.ts";
import type { PlaceholderMatches, Syntax } from "./syntax.ts";
import type { Placeholder, Template, TemplateNode } from "./template.ts";

/** Finds everything that is spelt like a placeholder, wherever it stands. */
function findPlaceholders(text: string, syntax: Syntax): PlaceholderMatches {
  const matches = new Map<number, Placeholder>();
  const add = (placeholder: Placeholder): void => {
    const isEscaped = !placeholder.ignoresBackslash && placeholder.raw[0] === "$" && text[placeholder.at - 1] === "\\";
    matches.set(placeholder.at, isEscaped ? { ...placeholder, isEscaped } : placeholder);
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

/** Which `$N` and `$@` are arguments depends on where they stand, so a template that has any is scanned twice. */
function parseMarkdown(text: string, syntax: Syntax, matches: PlaceholderMatches): readonly TemplateNode[] {
  const firstScan = scanMarkdown(text, syntax, matches);
  const mayHaveText = [...matches.values()].some(({ digit, isShellSpelling }) =>
    digit !== undefined || isShellSpelling
  );
  if (!syntax.digits || !mayHaveText) return firstScan.nodes;
  const settled = settlePositions(text, matches, firstScan, syntax.digits, syntax.announcedArguments ?? 0);
  return scanMarkdown(text, syntax, withoutShellExamples(settled, firstScan)).nodes;
}

/** Parses a template in its host's syntax. Nothing that is inserted into it later is ever parsed. */
export function parseTemplate({ text, locate }: LocatedText, syntax: Syntax): Template {
  const { leftoverLabel = "", hasNames, namedOnly, colonNames, referenceFolder, leftOut } = syntax;
  const matches = findPlaceholders(text, syntax);
  const nodes = syntax.references === "brace"
    ? scanBraces(text, matches, locate)
    : parseMarkdown(text, syntax, matches);
  return { text, locate, hasNames, namedOnly, colonNames, referenceFolder, leftOut, leftoverLabel, nodes };
}
