import { answer } from "../adapters/answer.ts";
import { systemReason } from "../adapters/fs/files.ts";
import { forStdout, note, print } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { byteLength } from "../core/base/text.ts";
import type { CommandLine } from "../core/catalog/find_command.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { findPinned } from "../core/collection/pinned_commands.ts";
import { textOf } from "../core/model/result.ts";
import { type Context, requireNoWarnings, withoutQuestions } from "./pipeline/context.ts";
import { openCommand } from "./pipeline/open_command.ts";

/** No agent that was measured cuts a tool's output of this many bytes. tests/hosts/live.test.ts has their limits. */
const UNCUT_BYTES = 8000;
const CLASHING_OPTIONS = ["to", "interactive", "edit", "json"] as const;

/** Saves a prompt in a file that only this user can read, and tells an agent how to get what its tool may have cut. */
function keepWhole(prompt: string, hasBlocks: boolean): string {
  try {
    const path = Deno.makeTempFileSync({ prefix: "slash-prompt-", suffix: ".md" });
    Deno.writeTextFileSync(path, `${prompt}\n`);
    return `read it, at most ${UNCUT_BYTES} bytes at a time, from ${path}`;
  } catch (error) {
    // Codex's read-only sandbox has no place for a file. Without blocks, a second call does no harm.
    if (!hasBlocks) {
      return `run the line again for each part, from byte N on, with | tail -c +N | head -c ${UNCUT_BYTES}`;
    }
    return `stop, and tell the user that it needs a temporary file, which cannot be written: ${systemReason(error)}`;
  }
}

/**
 * `slash run --original SOURCE` is the call that a live copy has an agent make. The agent's shell may be a terminal
 * that nobody watches, so this reads no input and asks nothing.
 */
export async function runOriginal(source: string, line: CommandLine, call: Call, given: Context): Promise<number> {
  const clashing = CLASHING_OPTIONS.find((name) => call.options[name]);
  if (clashing) throw usageError(`--original does not go with --${clashing}`);
  const context = withoutQuestions(given);
  const match = await answer(findPinned(source, line, context.hosts, context.workspace), context);
  const expand = await openCommand(match, context);
  const { agent, model } = context;
  const prompt = textOf(await expand({ input: match.input, piped: null, agent, model, withSystem: false }));
  requireNoWarnings(context);
  print(forStdout(prompt));
  const bytes = byteLength(prompt);
  if (bytes > UNCUT_BYTES) {
    const { template } = await answer(match.entry.definition.open(), context);
    const hasBlocks = template.nodes.some(({ kind }) => kind === "block");
    note(`this prompt has ${bytes} bytes; if it was cut, ${keepWhole(prompt, hasBlocks)}`);
  }
  return 0;
}
