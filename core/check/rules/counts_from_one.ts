import type { Edit } from "../../model/finding.ts";
import type { Host } from "../../model/host.ts";
import { findPositions } from "../../template/positions.ts";
import { placeholdersOf, shellUsesOf, type Template } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { firstUseOfEachPosition } from "../template_queries.ts";

export const countsFromOne: Rule = {
  id: "counts-from-one",
  severity: "warning",
  doc: {
    summary: "`$1` without `$0` in a host that counts from zero",
    why: "The author means the first argument, and slash gives that, but the host itself gives the second.",
    faulty: { ".claude/commands/close.md": "Close issue $1.\n" },
    fixed: { ".claude/commands/close.md": "Close issue $0.\n" },
    isFixable: true,
  },
  checkCommand({ entry: { host, isHostGuessed }, command: { template } }) {
    if (!countsFromZero(host)) return [];
    const first = firstUseOfEachPosition(template).get(0);
    if (first?.digit !== 1) return [];
    return [{
      at: template.locate(first),
      message: "slash takes $1 for the first argument here, but this host counts from $0 and gives it the second",
      fix: "lower each number by one, or use $ARGUMENTS",
      edits: isHostGuessed ? undefined : lowerNumbers(template),
    }];
  },
};

/** Whether a host calls the first argument `$0`. */
export function countsFromZero({ writer }: Host): boolean {
  const spellPosition = writer.positions?.[0];
  return spellPosition?.(0) === "$0";
}

/** The edits that lower each `$N` by one. There are none if that could change what anything else in the text means. */
function lowerNumbers(template: Template): Edit[] | undefined {
  const { text, nodes } = template;
  // The shell's own forms, such as `${2:-main}`, go on counting from one.
  const shellUses = shellUsesOf(nodes);
  if (shellUses.some(({ index }) => index !== null)) return undefined;

  const edits = new Map<number, Edit>();
  const lowered = new Set<string>();
  for (const placeholder of placeholdersOf(nodes)) {
    if (placeholder.digit === undefined) continue;
    const at = template.locate(placeholder);
    if (!at.file.text.startsWith(placeholder.raw, at.offset)) return undefined;
    const replacement = `$${placeholder.digit - 1}`;
    lowered.add(replacement);
    edits.set(placeholder.at, { at, replacement });
  }

  // A `$0` that is text now, as in a fenced script, would become an argument.
  const texts = findPositions(text, { first: 0, mustEndWord: true }).filter(({ at }) =>
    !edits.has(at) && text[at - 1] !== "\\"
  );
  return texts.some(({ raw }) => lowered.has(raw)) ? undefined : [...edits.values()];
}
