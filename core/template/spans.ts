import type { Span } from "../base/located_text.ts";
import type { PlaceholderMatches } from "./syntax.ts";
import type { Placeholder, Reference, Text } from "./template.ts";

/** A stretch of a template that can hold only text and placeholders. */
export function textAndPlaceholders(
  text: string,
  marks: PlaceholderMatches,
  start: number,
  end: number,
): (Text | Placeholder)[] {
  const nodes: (Text | Placeholder)[] = [];
  let from = start;
  const addText = (to: number) => to > from && nodes.push({ kind: "text", text: text.slice(from, to) });
  for (let at = start; marks.size && at < end; at++) {
    const mark = marks.get(at);
    if (!mark || at < from) continue;
    addText(mark.escaped ? at - 1 : at);
    if (!mark.escaped) nodes.push(mark.placeholder);
    from = mark.escaped ? at : at + mark.placeholder.raw.length;
  }
  addText(end);
  return nodes;
}

/** The reference that fills `whole`, with its path in `path`. */
export function referenceAt(
  text: string,
  marks: PlaceholderMatches,
  style: Reference["style"],
  whole: Span,
  path: Span,
): Reference {
  const end = path.at + path.raw.length;
  const around = [text.slice(whole.at, path.at), text.slice(end, whole.at + whole.raw.length)] as const;
  return { kind: "reference", style, ...whole, around, path: textAndPlaceholders(text, marks, path.at, end) };
}

export function spanOf(text: string, start: number, end: number): Span {
  return { at: start, raw: text.slice(start, end) };
}

export function trimmedSpan(text: string, start: number, end: number): Span {
  const raw = text.slice(start, end).trimStart();
  return { at: end - raw.length, raw: raw.trimEnd() };
}
