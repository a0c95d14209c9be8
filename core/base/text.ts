// deno-lint-ignore no-control-regex
const CONTROL_CHARACTER = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)/g;
/** Matches unless a text is printable ASCII with single spaces, which needs no cleaning. */
const NEEDS_CLEANING = /[^ -~]| {2}/;
const SAFE_SHELL_WORD = /^[\w@%+:,./-]+$/;
const NOT_ASCII = /[\u0080-\uffff]/;
const SLICE_LENGTH = 256 * 1024;

/** An invisible character that keeps an agent from reading the text beside it as its own syntax. */
export const WORD_JOINER = "\u2060";

/** Orders texts by code unit. That order is the same in every locale, and `localeCompare` costs 6 ms to start. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Removes any of `characters` from the end of a text. A pattern such as `/\n+$/` would take quadratic time. */
export function trimTrailing(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text[end - 1]!)) end--;
  return text.slice(0, end);
}

/** Joins the texts that are not empty with a blank line. */
export function paragraphs(...texts: readonly string[]): string {
  return texts.filter(Boolean).reduce((all, text) => all ? `${all}\n\n${text}` : text, "");
}

/** Shows control characters as escapes, so that text cannot steer a terminal. Tabs and line ends stay. */
export function escapeControls(text: string): string {
  return text.replace(CONTROL_CHARACTER, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Prepares text for a table cell or a message: on one line, with controls escaped, and cut to `maxLength`. */
export function oneLine(text: string, maxLength = Infinity): string {
  const cleaned = NEEDS_CLEANING.test(text) ? escapeControls(text.replace(/\s+/g, " ")) : text;
  const line = cleaned.trim();
  return line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line;
}

/** Quotes any text so that a POSIX shell reads it as one word. */
export function shellQuote(text: string): string {
  return SAFE_SHELL_WORD.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A number with its noun, as in "1 file" and "2 files". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Cuts a long text into parts that are cheap to encode. No part ends in the middle of a surrogate pair. */
export function* slicesOf(text: string, length = SLICE_LENGTH): Generator<string> {
  let start = 0;
  while (start < text.length) {
    const splitsPair = (text.codePointAt(start + length - 1) ?? 0) > 0xffff;
    const end = start + length + (splitsPair ? 1 : 0);
    yield text.slice(start, end);
    start = end;
  }
}

/** The size of a text in UTF-8. */
export function byteLength(text: string): number {
  if (!NOT_ASCII.test(text)) return text.length;
  let bytes = 0;
  for (const slice of slicesOf(text)) bytes += new TextEncoder().encode(slice).length;
  return bytes;
}

/** The first line of a Markdown text, without the `#` signs of a heading. */
export function firstLineOf(body: string): string {
  return /^(?:#+\s*)?(.*)/.exec(body)![1]!.trim();
}

/** Runs a sticky or global pattern from an offset in a text. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
