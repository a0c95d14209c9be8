/** Orders by code unit: the same in every locale, and `localeCompare` costs 6 ms to start. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** `text` less any of `characters` at its end. A pattern such as `/\n+$/` would take quadratic time. */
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
  // deno-lint-ignore no-control-regex
  const controls = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)/g;
  return text.replace(controls, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Text for one cell or one message: on a line, visible and, past `most` characters, cut. */
export function oneLine(text: string, most = Infinity): string {
  const line = (/[^ -~]| {2}/.test(text) ? escapeControls(text.replace(/\s+/g, " ")) : text).trim();
  return line.length > most ? `${line.slice(0, most - 1)}…` : line;
}

/** One word for a POSIX shell, whatever the text holds. */
export function shellQuote(text: string): string {
  return /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A long text in parts that are cheap to encode, none of which ends in half a character. */
export function* slicesOf(text: string, length = 1 << 18): Generator<string> {
  let start = 0;
  while (start < text.length) {
    const splitsPair = (text.codePointAt(start + length - 1) ?? 0) > 0xffff;
    const end = start + length + Number(splitsPair);
    yield text.slice(start, end);
    start = end;
  }
}

/** The size of a text in UTF-8. */
export function byteLength(text: string): number {
  if (!/[\u0080-\uffff]/.test(text)) return text.length;
  let bytes = 0;
  for (const slice of slicesOf(text)) bytes += new TextEncoder().encode(slice).length;
  return bytes;
}

/** The first line of a Markdown text, less the marks of a heading. */
export function firstLineOf(body: string): string {
  return /^(?:#+\s*)?(.*)/.exec(body)![1]!.trim();
}
