import { isRecord } from "../../../core/base/is_record.ts";
import { planBlock } from "../../../core/expand/plan_block.ts";
import { requireInertArguments } from "../../../core/expand/require_inert_arguments.ts";
import { shellAssignment } from "../../../core/shell/assignment.ts";
import { scanShell } from "../../../core/shell/scan_shell.ts";
import { fixedValue } from "../../../core/template/syntax.ts";
import type { Placeholder } from "../../../core/template/template.ts";
import { BunFile } from "./file.ts";
import { refuse } from "./refuse.ts";

/** What stands for a value in the text that the shell scanner reads. */
const STAND_IN = "_";
/** A backslash that is there only for JavaScript's sake, before a backtick or a `${`. */
const TEMPLATE_ESCAPE = /\\(`|\$(?=\{))/g;
const QUOTED_TEXT = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs;
/** Makes `**` go to any depth. Where the shell cannot do that, as before bash 4, the script ends. */
const ENABLE_GLOBSTAR =
  "shopt -s globstar 2>/dev/null || { echo '** in Bun.$ is not available in slash without bash 4' >&2; exit 1; }";

/** The text of a script, with a placeholder wherever a value goes. */
interface ScriptSource {
  text: string;
  /** The placeholders, by their offset in `text`. */
  readonly placeholders: Map<number, Placeholder>;
}

function addValue(source: ScriptSource, value: unknown): void {
  const isData = [ArrayBuffer, Response, Blob, ReadableStream].some((kind) => value instanceof kind);
  if (isData || ArrayBuffer.isView(value)) refuse("redirecting to or from a buffer in Bun.$");
  // In Bun, `{raw: text}` inserts text as shell code.
  if (isRecord(value) && typeof value.raw === "string") {
    source.text += value.raw;
    return;
  }
  const text = value instanceof BunFile ? value.name : String(value);
  if (isRecord(value) && value.toString === Object.prototype.toString) {
    throw new TypeError("an object with no toString of its own cannot be a value in Bun.$");
  }
  const at = source.text.length;
  source.placeholders.set(at, { kind: "placeholder", at, raw: STAND_IN, ...fixedValue(text) });
  source.text += STAND_IN;
}

/**
 * Turns the tagged template of a `Bun.$` call into a shell script. Each value stays data, in whatever quotes it stands,
 * by the same means as the arguments of a shell block.
 */
export function shellScriptOf(strings: TemplateStringsArray, values: readonly unknown[]): string {
  const source: ScriptSource = { text: "", placeholders: new Map() };
  for (const [index, literal] of strings.raw.entries()) {
    source.text += literal.replace(TEMPLATE_ESCAPE, "$1");
    // The items of an array become separate words.
    const words = index < values.length ? [values[index]].flat(Infinity) : [];
    for (const [position, word] of words.entries()) {
      if (position > 0) source.text += " ";
      addValue(source, word);
    }
  }
  const whole = { at: 0, raw: source.text };
  const block = scanShell(whole, whole, source.placeholders);
  const planned = planBlock(block, { words: [], named: new Map() });
  requireInertArguments([planned]);
  const assignments = Object.entries(planned.variables).map(([name, value]) => shellAssignment(name, value));
  const settings = source.text.replace(QUOTED_TEXT, STAND_IN).includes("**") ? [ENABLE_GLOBSTAR] : [];
  return [...settings, ...assignments, planned.script].join("\n");
}
