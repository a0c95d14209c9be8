import type { Span } from "../base/located_text.ts";
import type { PlaceholderMatches } from "./syntax.ts";
import type { Placeholder, Reference, Text } from "./template.ts";

/** The nodes for a stretch of a template that can hold only text and placeholders. */
export function textAndPlaceholders(
  text: string,
  matches: PlaceholderMatches,
  start: number,
  end: number,
): (Text | Placeholder)[] {
  const nodes: (Text | Placeholder)[] = [];
  let textStart = start;
  const addTextUpTo = (textEnd: number): void => {
    if (textEnd > textStart) nodes.push({ kind: "text", text: text.slice(textStart, textEnd) });
  };
  for (let at = start; matches.size > 0 && at < end; at++) {
    const placeholder = matches.get(at);
    if (!placeholder || at < textStart) continue;
    if (placeholder.isEscaped) {
      // The backslash is dropped, and the placeholder's spelling starts the next text.
      addTextUpTo(at - 1);
      textStart = at;
    } else {
      addTextUpTo(at);
      nodes.push(placeholder);
      textStart = at + placeholder.raw.length;
    }
  }
  addTextUpTo(end);
  return nodes;
}

/** Makes the node for a reference. `whole` is all of it as written, and `path` is the path within that. */
export function referenceAt(
  text: string,
  matches: PlaceholderMatches,
  style: Reference["style"],
  whole: Span,
  path: Span,
): Reference {
  const pathEnd = path.at + path.raw.length;
  const before = text.slice(whole.at, path.at);
  const after = text.slice(pathEnd, whole.at + whole.raw.length);
  const parts = textAndPlaceholders(text, matches, path.at, pathEnd);
  return { kind: "reference", style, ...whole, around: [before, after], path: parts };
}

/** The span of a text from `start` to `end`. */
export function spanOf(text: string, start: number, end: number): Span {
  return { at: start, raw: text.slice(start, end) };
}

/** The same as `spanOf`, without the white space at either end. */
export function trimmedSpan(text: string, start: number, end: number): Span {
  const raw = text.slice(start, end).trimStart();
  return { at: end - raw.length, raw: raw.trimEnd() };
}
