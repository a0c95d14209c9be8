import { Failure, usageError } from "../../core/base/failure.ts";
import { LIMITS, PROMPT_TOO_LARGE } from "../../core/base/limits.ts";
import { trimTrailing } from "../../core/base/text.ts";
import { NOT_UTF8, Utf8Decoder } from "../process/utf8.ts";
import { note } from "./output.ts";
import { type Reporter, warn } from "./reporter.ts";

const SILENCE_MS = 1000;
const BUFFER_BYTES = 256 * 1024;

type StdinKind = "terminal" | "device" | "folder" | "socket" | "pipe or file";

function stdinKind(): StdinKind {
  if (Deno.stdin.isTerminal()) return "terminal";
  if (Deno.build.os === "windows") return "pipe or file";
  try {
    const { isCharDevice, isDirectory, isSocket } = Deno.statSync("/dev/stdin");
    if (isCharDevice) return "device";
    if (isDirectory) return "folder";
    if (isSocket) return "socket";
  } catch {
    // Not every system has /dev/stdin.
  }
  return "pipe or file";
}

/** What to call a stdin of the kind that programs leave open for their children. Null for what a shell's `|` makes. */
async function channelLeftOpen(kind: StdinKind): Promise<string | null> {
  if (Deno.build.os !== "windows") return kind === "socket" ? "a socket" : null;
  const { isStdinTwoWay } = await import("./windows_stdin.ts");
  return isStdinTwoWay() ? "a two-way pipe" : null;
}

/** Whether a read takes longer than a second. A read that fails is not silence, and `readToEnd` throws its error. */
function staysSilent(read: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    // The first `setTimeout` loads Node's timers, which would add a sixth to a call that has piped input.
    AbortSignal.timeout(SILENCE_MS).addEventListener("abort", () => resolve(true));
    Promise.allSettled([read]).then(() => resolve(false));
  });
}

/** Reads stdin to its end, given a first read into `buffer` that has already been started. */
async function readToEnd(firstRead: Promise<number | null>, buffer: Uint8Array, reporter: Reporter): Promise<string> {
  const decoder = new Utf8Decoder();
  let total = 0;
  for (let length = await firstRead; length !== null; length = await Deno.stdin.read(buffer)) {
    total += length;
    if (total > LIMITS.promptBytes) throw new Failure(`${PROMPT_TOO_LARGE} with its piped input`);
    decoder.add(buffer.subarray(0, length));
  }
  const { text, isGarbled } = decoder.finish();
  if (isGarbled) warn(reporter, `the piped input ${NOT_UTF8}`);
  return text;
}

/**
 * Reads the piped input, without its final line ends. Null if there is none.
 *
 * `isRequired` says that the user asked for the input with `-`. Otherwise a terminal does not count as input, and
 * neither does a silent socket or two-way pipe, which programs often leave open for their children.
 */
export async function readPiped(isRequired: boolean, reporter: Reporter): Promise<string | null> {
  const kind = stdinKind();
  if (!isRequired && (kind === "terminal" || kind === "device" || kind === "folder")) return null;
  if (kind === "folder") throw usageError("the - stands for piped input, but stdin is a folder");

  const buffer = new Uint8Array(BUFFER_BYTES);
  const firstRead = Deno.stdin.read(buffer);
  const isSilent = await staysSilent(firstRead);
  const leftOpen = isSilent && !isRequired ? await channelLeftOpen(kind) : null;
  if (leftOpen) {
    warn(reporter, `stdin is ${leftOpen} that stayed silent for a second, so there is no input; - waits for it`);
    return null;
  }
  if (isSilent) {
    const endKeys = Deno.build.os === "windows" ? "Ctrl-Z and Enter" : "Ctrl-D";
    const advice = kind === "terminal" ? `end it with ${endKeys}` : "--no-stdin goes on without it";
    note(`waiting for input on stdin; ${advice}`);
  }

  const text = await readToEnd(firstRead, buffer, reporter);
  // An earlier step of the pipe has most likely failed, and the next must not go on with nothing.
  if (isRequired && !text.trim()) throw usageError("the - stands for piped input, but that input is blank");
  return trimTrailing(text, "\r\n");
}
