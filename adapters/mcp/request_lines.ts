import { Buffer } from "node:buffer";

const NEWLINE = 0x0a;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LETTER_U = 0x75;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
/** How many hexadecimal digits follow `\u` in a JSON string. */
const UNICODE_ESCAPE_DIGITS = 4;

/** Room for the top level of any real request: its version, its method and its id. */
const LONGEST_OUTLINE = 4096;

/**
 * A line of JSON. If the line is too large, only its outline is kept, so that the error can carry the request's id. The
 * outline is the top level with everything nested left empty: `{"method":"prompts/get","params":{},"id":1}`.
 */
export type RequestLine =
  | { readonly isTooLarge: false; readonly json: string }
  | { readonly isTooLarge: true; readonly outline: string };

/** Takes in one line a part at a time, and holds no more of it than the limit allows. */
class LineBuilder {
  #parts: Uint8Array[] = [];
  #outline: number[] = [];
  /** An escape counts as one byte, so that how a client spells its text does not count against it. */
  #size = 0;
  #depth = 0;
  #isInString = false;
  #isAfterBackslash = false;
  #hexDigitsLeft = 0;

  constructor(readonly limit: number) {}

  add(part: Uint8Array): void {
    for (let index = 0; index < part.length; index++) this.#scan(part[index]!);
    if (this.#size > this.limit) this.#parts = [];
    else this.#parts.push(part);
  }

  finish(): RequestLine {
    if (this.#size > this.limit) return { isTooLarge: true, outline: Buffer.from(this.#outline).toString() };
    return { isTooLarge: false, json: Buffer.concat(this.#parts).toString() };
  }

  #scan(byte: number): void {
    const depthBefore = this.#depth;
    if (this.#isInString) this.#scanInString(byte);
    else this.#scanOutsideString(byte);
    const isAtTopLevel = depthBefore <= 1 || this.#depth <= 1;
    if (isAtTopLevel && this.#outline.length < LONGEST_OUTLINE) this.#outline.push(byte);
  }

  #scanInString(byte: number): void {
    if (this.#isAfterBackslash) {
      this.#isAfterBackslash = false;
      if (byte === LETTER_U) this.#hexDigitsLeft = UNICODE_ESCAPE_DIGITS;
    } else if (this.#hexDigitsLeft > 0) {
      this.#hexDigitsLeft--;
    } else {
      this.#size++;
      if (byte === BACKSLASH) this.#isAfterBackslash = true;
      else if (byte === QUOTE) this.#isInString = false;
    }
  }

  #scanOutsideString(byte: number): void {
    this.#size++;
    if (byte === QUOTE) this.#isInString = true;
    else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) this.#depth++;
    else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) this.#depth--;
  }
}

/** Splits a stream into lines of JSON of at most `limit` bytes each. The last one needs no line end. */
export async function* requestLines(stream: AsyncIterable<Uint8Array>, limit: number): AsyncGenerator<RequestLine> {
  let line = new LineBuilder(limit);
  for await (const chunk of stream) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      line.add(chunk.subarray(start, end));
      yield line.finish();
      line = new LineBuilder(limit);
      start = end + 1;
    }
    line.add(chunk.subarray(start));
  }
  yield line.finish();
}
