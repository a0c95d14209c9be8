import { Failure } from "../base/failure.ts";
import type { Span } from "../base/located_text.ts";
import { scanShell } from "../shell/scan_shell.ts";
import { referenceAt, spanOf, textAndPlaceholders, trimmedSpan } from "./spans.ts";
import type { PlaceholderMatches } from "./syntax.ts";
import type { Template, TemplateNode } from "./template.ts";

const OPENER = /[!@]\{/g;

/** The offset of the brace that closes the one at `opening`, or null if none does. */
function matchingBrace(text: string, opening: number): number | null {
  let depth = 0;
  for (let at = opening; at < text.length; at++) {
    if (text[at] === "{") depth++;
    if (text[at] === "}") depth--;
    if (depth === 0) return at;
  }
  return null;
}

/** Reads one `@{…}` or `!{…}`. An empty block gives no node. */
function readBraced(text: string, matches: PlaceholderMatches, whole: Span): TemplateNode[] {
  const inner = trimmedSpan(text, whole.at + "@{".length, whole.at + whole.raw.length - "}".length);
  if (whole.raw.startsWith("@")) return [referenceAt(text, matches, "brace", whole, inner)];
  if (!inner.raw) return [];
  // In this syntax `$1` is no argument of the command, so the shell's own forms do not use the arguments up.
  return [{ ...scanShell(whole, inner, matches), argumentUses: [] }];
}

/** Reads a template whose blocks are `!{…}` and references `@{…}`, wherever they stand. Every brace counts. */
export function scanBraces(text: string, matches: PlaceholderMatches, locate: Template["locate"]): TemplateNode[] {
  const stretches: TemplateNode[][] = [];
  let textStart = 0;
  for (const match of text.matchAll(OPENER)) {
    const opener = { at: match.index, raw: match[0] };
    if (opener.at < textStart) continue;
    const close = matchingBrace(text, opener.at + 1);
    if (close === null) throw new Failure(`"${opener.raw}" never closes; its braces must balance`, locate(opener));
    stretches.push(textAndPlaceholders(text, matches, textStart, opener.at));
    stretches.push(readBraced(text, matches, spanOf(text, opener.at, close + 1)));
    textStart = close + 1;
  }
  stretches.push(textAndPlaceholders(text, matches, textStart, text.length));
  return stretches.flat();
}
