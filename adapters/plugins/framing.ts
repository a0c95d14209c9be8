import { Buffer } from "node:buffer";

// Users' code and its subprocesses share the child's stdout. So a message travels in frames, each small enough for a pipe
// to take it whole: a NUL, a secret word, "+" or for the last ".", a part of the JSON, and a line end.
const [NUL, NEWLINE, MORE, LAST] = [0, 10, 43, 46];
const LONGEST_FRAME = 512;

export function* framesOf(secret: string, json: string): Generator<Uint8Array> {
  const [head, bytes] = [new TextEncoder().encode(`\0${secret}`), new TextEncoder().encode(json)];
  const room = LONGEST_FRAME - head.length - 2;
  for (let at = 0; at < bytes.length; at += room) {
    const part = bytes.subarray(at, at + room);
    const frame = new Uint8Array(head.length + part.length + 2).fill(NEWLINE);
    frame.set(head);
    frame[head.length] = at + room < bytes.length ? MORE : LAST;
    frame.set(part, head.length + 1);
    yield frame;
  }
}

/** Reads a stream to its end, and sorts it into messages and other output. */
export async function readFrames(
  stream: AsyncIterable<Uint8Array>,
  secret: string,
  onMessage: (json: string) => void,
  onOther: (bytes: Uint8Array) => void,
): Promise<void> {
  const [head, decoder] = [new TextEncoder().encode(`\0${secret}`), new TextDecoder()];
  let message = "";
  let unfinished: Uint8Array = new Uint8Array();
  for await (const chunk of stream) {
    const bytes = unfinished.length ? Buffer.concat([unfinished, chunk]) : chunk;
    // Of a head that the chunk cuts off, the part that is there must match.
    const startsFrame = (at: number) => head.every((byte, index) => (bytes[at + index] ?? byte) === byte);
    let at = 0;
    while (at < bytes.length) {
      let start = bytes.indexOf(NUL, at);
      while (start >= 0 && !startsFrame(start)) start = bytes.indexOf(NUL, start + 1);
      onOther(bytes.subarray(at, at = start < 0 ? bytes.length : start));
      const end = start < 0 ? -1 : bytes.indexOf(NEWLINE, start);
      if (end < 0) break;
      message += decoder.decode(bytes.subarray(start + head.length + 1, end), { stream: true });
      if (bytes[start + head.length] === LAST) {
        onMessage(message);
        message = "";
      }
      at = end + 1;
    }
    unfinished = bytes.subarray(at);
  }
}
