import { isRecord } from "../../core/base/is_record.ts";
import { escapeControls, oneLine, slicesOf } from "../../core/base/text.ts";
import { coloured, type Paint, plain } from "../../core/cli/print/style.ts";
import type { ScreenSize } from "../../core/cli/screen/chat_frame.ts";

type Stream = typeof Deno.stdout | typeof Deno.stderr;

/** How a verb that draws the screen itself shows what would otherwise go to stderr. */
interface Diversion {
  readonly showMessage: (text: string) => void;
  readonly showStatus: (text: string) => void;
  /** Shows whole lines that another process printed, which may have any control characters in them. */
  readonly showOutput: (lines: string) => void;
}

/** Passes on what another process prints. */
interface Relay {
  readonly write: (bytes: Uint8Array) => void;
  readonly end: () => void;
}

export const CLEAR_LINE = "\r\x1b[K";
export const LINE_WRAP_OFF = "\x1b[?7l";
export const LINE_WRAP_ON = "\x1b[?7h";

const DEFAULT_COLUMNS = 80;
const DEFAULT_ROWS = 24;
const LONG_TEXT_LENGTH = 64 * 1024;
const LONGEST_ANSWER_BYTES = 4096;
const RETRY_WRITE_MS = 1;

const encoder = new TextEncoder();
let isStatusShown = false;
let areNotesHidden = false;
/** While a question waits for its answer, a status line would overwrite the question. */
let isAsking = false;
/** Where messages go in place of stderr, once `divertMessages` has been called. */
let diversion: Diversion | null = null;

/** The program that was reading stdout has stopped, as `head` does. That is not a failure. */
export class ClosedPipe extends Error {}

function wouldBlock(error: unknown): boolean {
  return isRecord(error) && (error.code === "EAGAIN" || error.name === "WouldBlock");
}

function sleepSync(milliseconds: number): void {
  const neverChanges = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  Atomics.wait(neverChanges, 0, 0, milliseconds);
}

/** Writes all the bytes before returning. An error on stderr is ignored, since there is nowhere to report one. */
export function write(stream: Stream, bytes: Uint8Array): void {
  let written = 0;
  while (written < bytes.length) {
    try {
      written += stream.writeSync(bytes.subarray(written));
    } catch (error) {
      if (wouldBlock(error)) {
        // The parent process left the pipe in non-blocking mode, and the pipe is full.
        sleepSync(RETRY_WRITE_MS);
        continue;
      }
      if (stream === Deno.stderr) return;
      throw error instanceof Deno.errors.BrokenPipe ? new ClosedPipe() : error;
    }
  }
}

/**
 * Writes text to stdout as it is, in pieces, so that a long one is not copied whole. Throws `ClosedPipe` once the reader
 * has gone, which ends a stream of text that nobody would see.
 */
export function printPart(text: string): void {
  drawStatus("");
  for (const slice of slicesOf(text)) write(Deno.stdout, encoder.encode(slice));
}

/**
 * Prints text and a newline to stdout, or nothing at all if the text is empty. If the reader has gone, the text is
 * dropped, so that the caller still finishes its work and gives its own exit status.
 */
export function print(text: string): void {
  if (!text) return;
  // Adding the newline to a long text would make a copy.
  const parts = text.length > LONG_TEXT_LENGTH ? [text, "\n"] : [`${text}\n`];
  try {
    for (const part of parts) printPart(part);
  } catch (error) {
    if (!(error instanceof ClosedPipe)) throw error;
  }
}

/** Prepares users' text for stdout. Control characters are escaped for a terminal, but not for a pipe. */
export function forStdout(text: string): string {
  return Deno.stdout.isTerminal() ? escapeControls(text) : text;
}

export function printJson(value: unknown): void {
  print(forStdout(JSON.stringify(value, null, 2)));
}

/** Writes text to stderr as it is, with no newline added. */
export function printError(text: string): void {
  drawStatus("");
  if (diversion) diversion.showMessage(text);
  else write(Deno.stderr, encoder.encode(text));
}

/** Sends all later messages, and the status line, elsewhere, for a verb that draws the screen itself. */
export function divertMessages(to: Diversion): void {
  diversion = to;
}

export function areMessagesDiverted(): boolean {
  return diversion !== null;
}

function relayByLines({ showOutput }: Diversion): Relay {
  const decoder = new TextDecoder();
  let unfinished = "";
  return {
    write(bytes) {
      const text = decoder.decode(bytes, { stream: true });
      const lastLineStart = text.lastIndexOf("\n") + 1;
      if (lastLineStart) {
        showOutput(unfinished + text.slice(0, lastLineStart));
        unfinished = "";
      }
      unfinished += text.slice(lastLineStart);
    },
    end() {
      if (unfinished) showOutput(`${unfinished}\n`);
    },
  };
}

/** Passes what another process prints to stderr as it comes or, if messages are diverted, a line at a time. */
export function openErrorRelay(): Relay {
  if (diversion) return relayByLines(diversion);
  return {
    write(bytes) {
      if (!bytes.length) return;
      drawStatus("");
      write(Deno.stderr, bytes);
    },
    end() {},
  };
}

/** Says on stderr, as `slash: message`, why some work failed or was not done. `--quiet` does not hide that. */
export function explainFailure(message: string): void {
  printError(`slash: ${escapeControls(message)}\n`);
}

/** From now on notes are not shown, for `--quiet`. */
export function hideNotes(): void {
  areNotesHidden = true;
}

/** Tells the user something on stderr that a script can do without. */
export function note(message: string): void {
  if (!areNotesHidden) explainFailure(message);
}

export function printWarning(message: string): void {
  const paint = paintFor(Deno.stderr);
  printError(`slash: ${paint("yellow", "warning:")} ${escapeControls(message)}\n`);
}

/** Replaces the status line on stderr, which must be a terminal. An empty text removes the line. */
export function showStatus(text: string): void {
  if (diversion) diversion.showStatus(text);
  else drawStatus(text);
}

function drawStatus(text: string): void {
  if (!text && !isStatusShown) return;
  if (isAsking) return;
  isStatusShown = text !== "";
  // Line wrap is turned off, so that wide characters cannot spill onto a second line.
  const line = oneLine(text, columns() - 1);
  write(Deno.stderr, encoder.encode(CLEAR_LINE + LINE_WRAP_OFF + line + LINE_WRAP_ON));
}

/** Whether a stream is a terminal that understands cursor movements. */
export function canRedraw(stream: Stream): boolean {
  return stream.isTerminal() && Deno.env.get("TERM") !== "dumb";
}

/** The function that colours text for a stream. Text stays plain in a pipe, or if `NO_COLOR` is set. */
export function paintFor(stream: Stream): Paint {
  return canRedraw(stream) && !Deno.env.get("NO_COLOR") ? coloured : plain;
}

/** How many colours stdout can show: 0 for none, 2 for 256, and 3 for millions. */
export function colourLevel(): 0 | 2 | 3 {
  if (paintFor(Deno.stdout) === plain) return 0;
  return /^(truecolor|24bit)$/.test(Deno.env.get("COLORTERM") ?? "") ? 3 : 2;
}

/** The size of the terminal, or a default if there is none. */
export function screenSize(): ScreenSize {
  try {
    const size = Deno.consoleSize();
    return { columns: size.columns || DEFAULT_COLUMNS, rows: size.rows || DEFAULT_ROWS };
  } catch {
    return { columns: DEFAULT_COLUMNS, rows: DEFAULT_ROWS };
  }
}

export function columns(): number {
  return screenSize().columns;
}

/** Asks a question on the terminal itself, since stdin may be a pipe. Null if there is no terminal to ask on. */
export async function askLine(question: string): Promise<string | null> {
  if (!Deno.stderr.isTerminal()) return null;
  const device = Deno.build.os === "windows" ? "CONIN$" : "/dev/tty";
  const terminal = await Deno.open(device).catch(() => null);
  if (!terminal) return null;

  printError(question);
  const buffer = new Uint8Array(LONGEST_ANSWER_BYTES);
  isAsking = true;
  const length = await terminal.read(buffer).finally(() => {
    isAsking = false;
    terminal.close();
  });
  if (!length) {
    // The user pressed Ctrl-D, which leaves the cursor on the question's line.
    printError("\n");
    return "";
  }
  return new TextDecoder().decode(buffer.subarray(0, length)).trim();
}
