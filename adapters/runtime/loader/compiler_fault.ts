import { messageOf } from "../../../core/base/failure.ts";
import type { SyntaxFault } from "../../../core/plugins/script.ts";

/** Capture the reason, and the line and column, in the compiler's message. */
const COMPILER_REASON = /^(?:\w*Error: )?(.*?)(?: at file:.*)?$/m;
const COMPILER_PLACE = / at file:.*?:(\d+)(?::(\d+))?$/m;

/** Reads an error of the TypeScript compiler. */
export function compilerFault(error: unknown): SyntaxFault {
  const message = messageOf(error);
  const [, line = 1, column = 1] = COMPILER_PLACE.exec(message) ?? [];
  return { reason: COMPILER_REASON.exec(message)![1]!, line: Number(line), column: Number(column) - 1 };
}
