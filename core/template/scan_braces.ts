import { Failure } from "../base/failure.ts";
import { scanShell } from "./shell/scan_shell.ts";
import { referenceAt, spanOf, textAndPlaceholders, trimmedSpan } from "./spans.ts";
import type { PlaceholderMatches } from "./syntax.ts";
import type { Template, TemplateNode } from "./template.ts";

function matchingBrace(text: string, opening: number): number {
  for (let at = opening, depth = 0; at < text.length; at++) {
    if (text[at] === "{") depth++;
    if (text[at] === "}" && --depth === 0) return at;
  }
  return -1;
}

/** Reads a template whose blocks are `!{…}` and references `@{…}`, wherever they stand. Every brace counts. */
export function scanBraces(text: string, marks: PlaceholderMatches, locate: Template["locate"]): TemplateNode[] {
  const stretches: TemplateNode[][] = [];
  let from = 0;
  for (const { 0: opener, index: at } of text.matchAll(/[!@]\{/g)) {
    if (at < from) continue;
    const close = matchingBrace(text, at + 1);
    if (close < 0) throw new Failure(`"${opener}" never closes; its braces must balance`, locate({ at, raw: opener }));
    const [whole, inner] = [spanOf(text, at, close + 1), trimmedSpan(text, at + 2, close)];
    stretches.push(textAndPlaceholders(text, marks, from, at));
    if (opener === "@{") stretches.push([referenceAt(text, marks, "brace", whole, inner)]);
    // Here `$1` is no argument of the command, so the shell's own forms do not use the arguments up.
    else if (inner.raw) stretches.push([{ ...scanShell(whole, inner, marks), argumentUses: [] }]);
    from = close + 1;
  }
  return [...stretches.flat(), ...textAndPlaceholders(text, marks, from, text.length)];
}
