// Users' code shares the child's stdout, so a message is a NUL, a secret word, JSON and a line end. The rest is its own.
const [NUL, NEWLINE] = [0, 10];

export function frame(secret: string, json: string): Uint8Array {
  return new TextEncoder().encode(`\0${secret}${json}\n`);
}

/** Reads a stream to its end, and sorts it into messages and other output. */
export async function readFrames(
  stream: AsyncIterable<Uint8Array>,
  secret: string,
  onMessage: (json: string) => void,
  onOther: (bytes: Uint8Array) => void,
): Promise<void> {
  const decoder = new TextDecoder();
  let message: string | null = null;
  for await (let bytes of stream) {
    while (bytes.length) {
      const [start, lineEnd] = [bytes.indexOf(NUL), message === null ? -1 : bytes.indexOf(NEWLINE)];
      const end = [start, lineEnd, bytes.length].filter((at) => at >= 0).reduce((a, b) => Math.min(a, b));
      if (message === null) onOther(bytes.subarray(0, end));
      else message += decoder.decode(bytes.subarray(0, end), { stream: true });
      if (message !== null && end < bytes.length) {
        if (message.startsWith(secret)) onMessage(message.slice(secret.length));
        else onOther(new TextEncoder().encode(end === lineEnd ? `${message}\n` : message));
        message = null;
      }
      if (end === start) message = "";
      bytes = bytes.subarray(end + 1);
    }
  }
}
