import { escapeControls, oneLine, slicesOf } from "../../core/base/text.ts";
import { coloured, type Paint, plain } from "../../core/cli/style.ts";

type Stream = typeof Deno.stdout | typeof Deno.stderr;

const encoder = new TextEncoder();
let statusShown = false;
let diverted: ((text: string) => void) | null = null;

/** The reader of stdout has gone, as `head` does. That is no failure. */
export class ClosedPipe extends Error {}

export function write(stream: Stream, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length;) {
    try {
      at += stream.writeSync(bytes.subarray(at));
    } catch (error) {
      // A parent may have left the pipe in non-blocking mode.
      if (Object(error).code === "EAGAIN" || Object(error).name === "WouldBlock") {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      } else if (stream === Deno.stderr) return;
      else throw error instanceof Deno.errors.BrokenPipe ? new ClosedPipe() : error;
    }
  }
}

/**
 * Writes text to stdout as it is, in pieces, so that a long one is not copied whole. Throws `ClosedPipe` once the reader
 * has gone, which ends a stream of text that nobody would see.
 */
export function printPart(text: string): void {
  showStatus("");
  for (const slice of slicesOf(text)) write(Deno.stdout, encoder.encode(slice));
}

/**
 * Prints text that slash has laid out itself, and one newline; no text prints nothing. If the reader has gone, the text
 * is dropped, so that the caller still finishes its work and gives its own exit status.
 */
export function print(text: string): void {
  if (!text) return;
  // Adding the newline to a long text would copy it.
  const parts = text.length > 1 << 16 ? [text, "\n"] : [`${text}\n`];
  try {
    for (const part of parts) printPart(part);
  } catch (error) {
    if (!(error instanceof ClosedPipe)) throw error;
  }
}

/** Users' text, exact in a pipe and unable to steer a terminal. */
export function forStdout(text: string): string {
  return Deno.stdout.isTerminal() ? escapeControls(text) : text;
}

export function printJson(value: unknown): void {
  print(forStdout(JSON.stringify(value, null, 2)));
}

export function printError(text: string): void {
  showStatus("");
  if (diverted) diverted(text);
  else write(Deno.stderr, encoder.encode(text));
}

/** For a program that draws the screen itself: messages go to it, and there is no status line. */
export function divertMessages(show: (text: string) => void): void {
  diverted = show;
}

export function note(message: string): void {
  printError(`slash: ${escapeControls(message)}\n`);
}

export function printWarning(message: string): void {
  printError(`slash: ${paintFor(Deno.stderr)("yellow", "warning:")} ${escapeControls(message)}\n`);
}

/** Shows one line on a terminal's stderr in place of the last, or with no text takes it away. */
export function showStatus(text: string): void {
  if (diverted || (!text && !statusShown)) return;
  statusShown = text !== "";
  // Line wrap is off meanwhile, so that wide characters cannot spill onto a second line.
  write(Deno.stderr, encoder.encode(`\r\x1b[K\x1b[?7l${oneLine(text, columns() - 1)}\x1b[?7h`));
}

export function canRedraw(stream: Stream): boolean {
  return stream.isTerminal() && Deno.env.get("TERM") !== "dumb";
}

export function paintFor(stream: Stream): Paint {
  return canRedraw(stream) && !Deno.env.get("NO_COLOR") ? coloured : plain;
}

export function columns(): number {
  try {
    return Deno.consoleSize().columns || 80;
  } catch {
    return 80;
  }
}

/** Asks on the terminal itself, since stdin may be a pipe. Null where there is no terminal to ask on. */
export async function askLine(question: string): Promise<string | null> {
  if (!Deno.stderr.isTerminal()) return null;
  const terminal = await Deno.open(Deno.build.os === "windows" ? "CONIN$" : "/dev/tty").catch(() => null);
  if (!terminal) return null;
  printError(question);
  const buffer = new Uint8Array(4096);
  const length = await terminal.read(buffer).finally(() => terminal.close());
  if (!length) printError("\n");
  return new TextDecoder().decode(buffer.subarray(0, length ?? 0)).trim();
}
