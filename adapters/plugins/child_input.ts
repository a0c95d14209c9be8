// The child process receives slash's messages on a file descriptor of their own. Its stdin is left empty, so that users'
// code that reads stdin neither waits nor swallows those messages. Only a shell can move a descriptor before a program
// starts, so on a machine without one the messages stay on stdin.
import { inspectPath } from "../fs/files.ts";
import { IS_WINDOWS } from "../process/which.ts";

const DESCRIPTOR = 3;
const SHELL = "/bin/sh";

function canMoveInput(): boolean {
  return !IS_WINDOWS && inspectPath(SHELL) !== null;
}

/** Wraps the child's command line, so that what slash writes to its stdin arrives on the other descriptor. */
export function withInputMoved(command: readonly string[]): readonly string[] {
  if (!canMoveInput()) return command;
  return [SHELL, "-c", `exec "$@" ${DESCRIPTOR}<&0 </dev/null`, "sh", ...command];
}

/** The stream from which the child reads slash's messages. */
export function childInput(): ReadableStream<Uint8Array> {
  const input = canMoveInput() ? Deno.openSync(`/dev/fd/${DESCRIPTOR}`) : Deno.stdin;
  return input.readable;
}
