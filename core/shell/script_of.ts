import { type Asking, lazy } from "../base/questions.ts";
import type { ShellBlock } from "./block.ts";
import type { Script } from "./parse_script.ts";

/** The parser takes quadratic time over deep nesting, and so gets no block that is over either limit. */
export const SCRIPT_LIMITS = { characters: 20_000, bracketsAndPipes: 500 } as const;
const BRACKET_OR_PIPE = /[({[`|]/g;

const parser = lazy(() => import("./parse_script.ts"));

/** Several rules ask about each block, which is parsed once for them all. */
const scripts = new WeakMap<ShellBlock, Script>();

/** Parses a block, or gives null if the block is too large for that. The parser is loaded for the first block. */
export function* scriptOf(block: ShellBlock): Asking<Script | null> {
  const { raw } = block.command;
  if (raw.length > SCRIPT_LIMITS.characters) return null;
  if ((raw.match(BRACKET_OR_PIPE)?.length ?? 0) > SCRIPT_LIMITS.bracketsAndPipes) return null;
  const { Script } = yield* parser();
  try {
    if (!scripts.has(block)) scripts.set(block, new Script(block.command));
    return scripts.get(block)!;
  } catch (error) {
    // Keywords such as `if` nest without brackets, and can overflow the stack.
    if (error instanceof RangeError) return null;
    throw error;
  }
}
