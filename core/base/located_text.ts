import { lastAtMost, type Location, type SourceText } from "./source.ts";

/** A stretch of a text that was taken out of a file: the stretch's offset in that text, and its characters. */
export interface Span {
  readonly at: number;
  readonly raw: string;
}

/** A text that knows where each of its parts is written, though escapes or indentation may lie between them there. */
export interface LocatedText {
  readonly text: string;
  readonly locate: (span: Span) => Location;
}

/** A text that stands in its file exactly as it is, from `start` on. */
export function verbatimText(text: string, file: SourceText, start: number): LocatedText {
  return { text, locate: ({ at, raw }) => ({ file, offset: start + at, length: raw.length }) };
}

/** The part of a text from `start` to `end`. */
export function sliceText({ text, locate }: LocatedText, start: number, end = text.length): LocatedText {
  return { text: text.slice(start, end), locate: ({ at, raw }) => locate({ at: start + at, raw }) };
}

/** A text without the white space at its start and end. */
export function trimText(located: LocatedText): LocatedText {
  const { text } = located;
  return sliceText(located, text.length - text.trimStart().length, text.trimEnd().length);
}

/** Joins texts that may come from several files. A span across several parts is located in the first of them. */
export function joinTexts(parts: readonly LocatedText[]): LocatedText {
  const starts: number[] = [];
  let text = "";
  for (const part of parts) {
    starts.push(text.length);
    text += part.text;
  }
  const locate = ({ at, raw }: Span): Location => {
    const index = lastAtMost(starts, at);
    const part = parts[index]!;
    const inPart = at - starts[index]!;
    return part.locate({ at: inPart, raw: raw.slice(0, part.text.length - inPart) });
  };
  return { text, locate };
}
