import { inlineCodeFinder } from "./inline_code.ts";
import { endOfPath } from "./reference_path.ts";
import type { scanShell } from "./shell/scan_shell.ts";
import { referenceAt, spanOf, textAndPlaceholders, trimmedSpan } from "./spans.ts";
import type { PlaceholderMatches, Syntax } from "./syntax.ts";
import type { Block, Reference, TemplateNode } from "./template.ts";

/** A fence may be indented, quoted, or the first thing in a list item. */
const FENCE = /[ \t>]*(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?![^\n`]*`)|~{3,})([^\n]*)/y;
const BEFORE_REFERENCE = /[\s([{<"'*“‘«（「【]/;
const QUOTED_PATH = { bracket: /\[((?:[^[\]\n]|\[[^[\]\n]{0,255}\]){1,4096})\]/y, at: /"([^"\n]{1,4096})"/y };

type ScanShell = typeof scanShell;

interface Fence {
  readonly run: string;
  readonly at: number;
  /** What stands before the run on its line. */
  readonly lead: string;
  /** Where its script starts, if it is a shell block. */
  readonly script: number | null;
}

function closes({ run, lead }: Fence, otherLead: string, otherRun: string): boolean {
  return otherRun.startsWith(run) && otherLead.length < lead.length + 4 &&
    otherLead.includes(">") === lead.includes(">");
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function endsInLetterOrDigit(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 2), at);
  // Unicode classes take 2 ms to load, and in a literal they would load at every start.
  return /[ -~\n]$|^$/.test(before) ? /[a-z\d]$/i.test(before) : new RegExp("[\\p{L}\\p{N}\\p{M}]$", "u").test(before);
}

function inlineBlock(
  text: string,
  at: number,
  syntax: Syntax,
  marks: PlaceholderMatches,
  scanShell: ScanShell,
): Block | null {
  if (text[at + 1] !== "`" || endsInLetterOrDigit(text, at)) return null;
  if (syntax.blockNeedsSpace && /\S/.test(text[at - 1] ?? "")) return null;
  const close = text.indexOf("`", at + 2);
  if (close < 0 || text.startsWith("```", close)) return null;
  const command = trimmedSpan(text, at + 2, close);
  return command.raw ? scanShell(spanOf(text, at, close + 1), command, marks) : null;
}

function reference(text: string, at: number, syntax: Syntax, marks: PlaceholderMatches): Reference | null {
  const style = syntax.references === "bracket" ? "bracket" : "at";
  if (style === "at" && at > 0 && !BEFORE_REFERENCE.test(text[at - 1]!)) return null;
  const quoted = (style === "bracket" || syntax.quotedReferences) && matchAt(QUOTED_PATH[style], text, at + 1);
  if (quoted) {
    const end = at + 1 + quoted[0].length;
    return referenceAt(text, marks, style, spanOf(text, at, end), trimmedSpan(text, at + 2, end - 1));
  }
  const end = style === "at" ? endOfPath(text, at + 1, marks) : at;
  return end > at + 1 ? referenceAt(text, marks, style, spanOf(text, at, end), spanOf(text, at + 1, end)) : null;
}

/** Reads a Markdown template in one pass. `fenced` has the offsets of the placeholders that stand in fenced code. `scanShell` is null where there can be no block. */
export function scanMarkdown(
  text: string,
  syntax: Syntax,
  marks: PlaceholderMatches,
  scanShell: ScanShell | null,
): { nodes: TemplateNode[]; fenced: Set<number> } {
  const nodes: TemplateNode[] = [];
  const fenced = new Set<number>();
  let endOfCode: ReturnType<typeof inlineCodeFinder> | undefined;
  let fence: Fence | null = null;
  let from = 0;

  const flush = (to: number, next = to): number => {
    for (const node of textAndPlaceholders(text, marks, from, to)) {
      if (fence && node.kind === "placeholder") fenced.add(node.at);
      nodes.push(node);
    }
    return from = next;
  };
  const add = (node: Block | Reference): number => {
    flush(node.at, node.at + node.raw.length);
    nodes.push(node);
    return from;
  };

  /** Opens or closes a fence at the start of a line, and returns where to go on. */
  const atLineStart = (at: number): number => {
    if (fence?.lead.includes(">") && !matchAt(/[ \t]*>/y, text, at)) {
      // The quotation that it stood in has ended.
      flush(at);
      fence = null;
    }
    const line = matchAt(FENCE, text, at);
    if (!line) return at;
    const [run, info, end] = [line[1]!, line[2]!, at + line[0].length];
    const runAt = end - info.length - run.length;
    const lead = text.slice(at, runAt);
    if (!fence) {
      flush(runAt);
      const isScript = syntax.blocks?.includes("fence") && run[0] === "`" && info.trim() === "!";
      fence = { run, lead, at: runAt, script: isScript ? end : null };
    } else if (closes(fence, lead, run) && !info.trim()) {
      if (fence.script === null) flush(end);
      else add(scanShell!(spanOf(text, fence.at, runAt + run.length), trimmedSpan(text, fence.script, at), marks));
      fence = null;
    }
    return end;
  };

  /** Reads what starts with the character at `at`, and returns where to go on. */
  const step = (at: number): number => {
    const [character, next] = [text[at], text[at + 1]];
    if (character === "\n") return atLineStart(at + 1);
    if (fence?.script) return at + 1;
    if (character === "`") {
      const { length } = matchAt(/`+/y, text, at)![0];
      return Math.max(at + length, (endOfCode ??= inlineCodeFinder(text))(at, length, fence !== null));
    }
    if (character === "\\") {
      const escapesBlock = scanShell && next === "!" && text[at + 2] === "`";
      const escapesReference = syntax.references === "at" && !fence && next === "@" && /\S/.test(text[at + 2] ?? "");
      if (escapesBlock || escapesReference) flush(at, at + 1);
      return at + (escapesBlock || escapesReference || next === "`" ? 2 : 1);
    }
    const node = character === "!"
      ? scanShell && inlineBlock(text, at, syntax, marks, scanShell)
      : syntax.references && !fence && reference(text, at, syntax, marks);
    return node ? add(node) : at + 1;
  };

  const special = /[\n`\\!@]/g;
  for (let found = matchAt(special, text, atLineStart(0)); found; found = matchAt(special, text, step(found.index)));
  flush(text.length);
  return { nodes, fenced };
}
