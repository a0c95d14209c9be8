import { type Asking, lazy } from "../base/questions.ts";
import type { Block } from "../template/template.ts";
import type { Script } from "./script.ts";

const parser = lazy(() => import("./parse_script.ts"));

/** Several rules ask about each block, and it is parsed once for them all. */
const scripts = new WeakMap<Block, Script>();

/** Parses a block. The parser is loaded when the first block needs it. */
export function* scriptOf(block: Block): Asking<Script> {
  const { parseScript } = yield* parser();
  const script = scripts.get(block) ?? parseScript(block.command);
  scripts.set(block, script);
  return script;
}
