// The child's messages share its stdout with whatever users' code and its subprocesses print. So a message travels in
// frames that can be picked out of that output. A frame consists of:
//
//   1. a header, which is a NUL and a secret word that only slash and the child know;
//   2. "+" if more frames of the message follow, or "." if this is the last;
//   3. a part of the message's JSON;
//   4. a newline.

const NUL = 0x00;
const NEWLINE = 0x0a;
const MORE_FOLLOWS = 0x2b;
const LAST_FRAME = 0x2e;

/** POSIX guarantees that a write of this size to a pipe is not interleaved with another process's output. */
const LONGEST_FRAME = 512;
/** The "+" or ".", and the newline. */
const PUNCTUATION_BYTES = 2;

function headerFor(secret: string): Uint8Array {
  return new TextEncoder().encode(`\0${secret}`);
}

/** Does what `Buffer.concat` does, which is slow to load. */
export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** Splits one message into frames. */
export function* framesOf(secret: string, json: string): Generator<Uint8Array> {
  const header = headerFor(secret);
  const bytes = new TextEncoder().encode(json);
  const partLength = LONGEST_FRAME - header.length - PUNCTUATION_BYTES;
  for (let start = 0; start < bytes.length; start += partLength) {
    const end = start + partLength;
    const mark = end < bytes.length ? MORE_FOLLOWS : LAST_FRAME;
    yield joinBytes([header, Uint8Array.of(mark), bytes.subarray(start, end), Uint8Array.of(NEWLINE)]);
  }
}

/** Where the next frame starts, or the length of `bytes` if none does. A header that is cut off at the end counts. */
function findFrame(bytes: Uint8Array, from: number, header: Uint8Array): number {
  for (let start = bytes.indexOf(NUL, from); start >= 0; start = bytes.indexOf(NUL, start + 1)) {
    const candidate = bytes.subarray(start, start + header.length);
    if (candidate.every((byte, index) => byte === header[index])) return start;
  }
  return bytes.length;
}

/** Reads a stream to its end, and separates the messages in it from the other output. */
export async function readFrames(
  stream: AsyncIterable<Uint8Array>,
  secret: string,
  onMessage: (json: string) => void,
  onOtherOutput: (bytes: Uint8Array) => void,
): Promise<void> {
  const header = headerFor(secret);
  const decoder = new TextDecoder();
  let message = "";
  let partialFrame: Uint8Array = new Uint8Array();

  function addFrame(frame: Uint8Array): void {
    message += decoder.decode(frame.subarray(header.length + 1), { stream: true });
    if (frame[header.length] !== LAST_FRAME) return;
    onMessage(message);
    message = "";
  }

  for await (const chunk of stream) {
    const bytes = partialFrame.length ? joinBytes([partialFrame, chunk]) : chunk;
    let position = 0;
    while (position < bytes.length) {
      const start = findFrame(bytes, position, header);
      onOtherOutput(bytes.subarray(position, start));
      position = start;

      const end = bytes.indexOf(NEWLINE, start);
      if (end < 0) break;
      addFrame(bytes.subarray(start, end));
      position = end + 1;
    }
    partialFrame = bytes.subarray(position);
  }
}
