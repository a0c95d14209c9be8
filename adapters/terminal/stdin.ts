import { Failure, usageError } from "../../core/base/failure.ts";
import { LIMITS, PROMPT_TOO_LARGE } from "../../core/base/limits.ts";
import { trimTrailing } from "../../core/base/text.ts";
import { NOT_UTF8, Utf8Decoder } from "../process/utf8.ts";
import { note } from "./output.ts";

const SILENCE_MS = 1000;

function describeStdin(): Partial<Deno.FileInfo> {
  try {
    return Deno.statSync("/dev/stdin");
  } catch {
    return {};
  }
}

/**
 * Piped input, less its last line ends, or null if there is none. Unless it is `wanted`, a terminal is no input, and
 * neither is a silent socket, which programs leave open for their children.
 */
export async function readPiped(wanted: boolean, warn: (message: string) => void): Promise<string | null> {
  const isTerminal = Deno.stdin.isTerminal();
  const { isCharDevice, isSocket, isDirectory } = isTerminal
    ? { isCharDevice: true } as Deno.FileInfo
    : describeStdin();
  if ((isDirectory || isCharDevice) && !wanted) return null;
  if (isDirectory) throw usageError("the - stands for piped input, but stdin is a folder");

  const buffer = new Uint8Array(1 << 18);
  const first = Deno.stdin.read(buffer);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const silence = new Promise<"silent">((resolve) => timer = setTimeout(resolve, SILENCE_MS, "silent"));
  if (await Promise.race([first, silence]) === "silent") {
    if (isSocket && !wanted) {
      warn("stdin is a socket that stayed silent for a second, so there is no input; - waits for it");
      return null;
    }
    note(`waiting for input on stdin; ${isTerminal ? "end it with Ctrl-D" : "--no-stdin goes on without it"}`);
  }
  clearTimeout(timer);

  const decoder = new Utf8Decoder();
  let bytes = 0;
  for (let length = await first; length !== null; length = await Deno.stdin.read(buffer)) {
    if ((bytes += length) > LIMITS.promptBytes) throw new Failure(`${PROMPT_TOO_LARGE} with its piped input`);
    decoder.add(buffer.subarray(0, length));
  }
  const { text, isGarbled } = decoder.finish();
  if (isGarbled) warn(`the piped input ${NOT_UTF8}`);
  // An earlier step of the pipe has most likely failed, and the next must not go on with nothing.
  if (wanted && !text.trim()) throw usageError("the - stands for piped input, but that input is blank");
  return trimTrailing(text, "\r\n");
}
