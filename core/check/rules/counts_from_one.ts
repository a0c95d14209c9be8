import type { Edit } from "../../model/finding.ts";
import type { Host } from "../../model/host.ts";
import { parseHint } from "../../model/signature.ts";
import { placeholdersOf, shellUsesOf, type Template } from "../../template/template.ts";
import { proseOf } from "../shared/markdown_prose.ts";
import type { Rule } from "../rule.ts";
import { firstUseOfEachPosition } from "../shared/template_queries.ts";

export const countsFromOne: Rule = {
  id: "counts-from-one",
  severity: "warning",
  doc: {
    summary: "`$1` without `$0` in a host that counts from zero",
    why: "The author means the first argument, and slash gives that, but the host itself gives the second.",
    faulty: { ".claude/commands/close.md": "---\nargument-hint: <issue>\n---\nClose issue $1.\n" },
    fixed: { ".claude/commands/close.md": "---\nargument-hint: <issue>\n---\nClose issue $0.\n" },
    isFixable: true,
  },
  checkCommand({ entry: { host, isHostGuessed, definition: { hint } }, command: { template } }) {
    if (!countsFromZero(host)) return [];
    const first = firstUseOfEachPosition(template).get(0);
    if (first?.digit !== 1) return [];
    return [{
      at: template.locate(first),
      message: "slash takes $1 for the first argument here, but this host counts from $0 and gives it the second",
      fix: "lower each number by one, or use $ARGUMENTS",
      edits: isHostGuessed ? undefined : lowerNumbers(template, hint),
    }];
  },
};

/** Whether a host calls the first argument `$0`. */
export function countsFromZero({ writer }: Host): boolean {
  const spellPosition = writer.positions?.[0];
  return spellPosition?.(0) === "$0";
}

/** `$1` or `${1}`, whatever it means. */
const DOLLAR_AND_DIGIT = /\$\{?\d/g;

/**
 * The edits that lower each `$N` by one. There are none unless every `$N` in the file is surely an argument: it is a
 * placeholder, it stands outside code, and the hint has a word for it.
 */
function lowerNumbers(template: Template, hint: string | null): Edit[] | undefined {
  const { text, nodes } = template;
  // The shell's own forms, such as `${2:-main}`, go on counting from one.
  if (shellUsesOf(nodes).some(({ index }) => index !== null)) return undefined;

  const announced = parseHint(hint ?? "").words.length;
  const prose = proseOf(text);
  const edits = new Map<number, Edit>();
  for (const placeholder of placeholdersOf(nodes)) {
    const { digit, raw, slot } = placeholder;
    // The hint may be for `$ARGUMENTS`, and then says nothing of a `$1`, which could be a price.
    if (slot.kind === "all") return undefined;
    if (digit === undefined) continue;
    if (digit > announced || !prose.startsWith(raw, placeholder.at)) return undefined;
    const at = template.locate(placeholder);
    if (!at.file.text.startsWith(raw, at.offset)) return undefined;
    edits.set(at.offset, { at, replacement: `$${digit - 1}` });
  }

  const [first] = edits.values();
  const written = [...first?.at.file.text.matchAll(DOLLAR_AND_DIGIT) ?? []];
  return written.every(({ index }) => edits.has(index)) ? [...edits.values()] : undefined;
}
