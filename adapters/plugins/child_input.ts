// The child process gets slash's messages on a descriptor of their own. Its stdin is left empty, so that users' code
// which reads stdin neither waits nor takes those messages. Only a shell can move a descriptor before a program starts,
// so on a machine without one the messages stay on stdin.
import { inspectPath } from "../fs/files.ts";
import { IS_WINDOWS } from "../process/which.ts";

const DESCRIPTOR = 3;
const SHELL = "/bin/sh";

function canMoveInput(): boolean {
  return !IS_WINDOWS && inspectPath(SHELL) !== null;
}

/** The command line that starts the child with its stdin moved. */
export function withInputMoved(command: readonly string[]): readonly string[] {
  return canMoveInput() ? [SHELL, "-c", `exec "$@" ${DESCRIPTOR}<&0 </dev/null`, "sh", ...command] : command;
}

/** In the child, the stream of slash's messages. */
export function childInput(): ReadableStream<Uint8Array> {
  return (canMoveInput() ? Deno.openSync(`/dev/fd/${DESCRIPTOR}`) : Deno.stdin).readable;
}
