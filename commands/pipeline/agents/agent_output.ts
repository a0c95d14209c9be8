import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { printError } from "../../../adapters/terminal/output.ts";
import type { Launch } from "../../../core/model/target.ts";
import type { OnText } from "../plugins/mod_services.ts";

type Output = ReadableStream<Uint8Array<ArrayBuffer>>;

/** Passes on an agent's stdout as it arrives. Lines of progress go to stderr in place of the answer. */
export async function forwardAnswer(stdout: Output, isProgress: Launch["isProgress"], onText: OnText): Promise<void> {
  const texts = stdout.pipeThrough(new TextDecoderStream());
  if (!isProgress) {
    for await (const text of texts) onText(text);
    return;
  }
  for await (const line of createInterface({ input: Readable.from(texts), crlfDelay: Infinity })) {
    if (isProgress(stripVTControlCharacters(line))) printError(`${line}\n`);
    else onText(`${line}\n`);
  }
}

/** Passes on an agent's stderr a whole line at a time, so that the spinner overwrites none of it. */
export async function forwardMessages(stderr: Output, onLine: (plainLine: string) => void): Promise<void> {
  const texts = stderr.pipeThrough(new TextDecoderStream());
  for await (const line of createInterface({ input: Readable.from(texts), crlfDelay: Infinity })) {
    printError(`${line}\n`);
    onLine(stripVTControlCharacters(line));
  }
}
