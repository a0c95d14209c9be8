import type { HostRule } from "../../../model/host.ts";
import { parseHint } from "../../../model/signature.ts";
import { placeholdersOf } from "../../../template/template.ts";

/** Words that call the argument before them optional, as in "$1 (optional)" and "if $1 is empty". */
const CALLED_OPTIONAL =
  /^[`"'*]{0,3} (?:\((?:optional|if (?:provided|given|specified)|defaults?\b)|is (?:empty|blank|omitted|missing|not (?:provided|given|specified)))/i;
/** How many characters after a placeholder are searched for those words. */
const NEARBY = 30;

/** Many hints put every word in square brackets, so those mean "optional" only beside a word in angle brackets. */
function optionalPositions(hint: string): boolean[] {
  const { words } = parseHint(hint);
  const hasRequired = words.some(({ required }) => required);
  return words.map(({ name, required }) => /\boptional\b/i.test(name) || (hasRequired && !required));
}

export const optionalPosition: HostRule = {
  id: "optional-position",
  severity: "warning",
  doc: {
    summary: "an optional argument whose `$1` reaches the model if it is left out",
    why: "Claude Code leaves a numbered placeholder as it is written if there is no such argument. A named one " +
      "becomes nothing.",
    faulty: { ".claude/commands/close.md": "---\nargument-hint: <issue> [reason]\n---\nClose $0. Reason: $1\n" },
    fixed: { ".claude/commands/close.md": "---\narguments: issue reason\n---\nClose $issue. Reason: $reason\n" },
  },
  checkCommand({ entry: { definition: { hint } }, command: { template } }) {
    const isOptional = optionalPositions(hint ?? "");
    // A block is not searched, since its shell takes a `$1` that stays for an empty variable.
    const outsideBlocks = template.nodes.filter(({ kind }) => kind !== "block");
    const first = placeholdersOf(outsideBlocks).find(({ slot, unfilled, at, raw }) => {
      if (slot.kind !== "position" || unfilled !== raw) return false;
      const end = at + raw.length;
      return isOptional[slot.index] || CALLED_OPTIONAL.test(template.text.slice(end, end + NEARBY));
    });
    if (!first) return [];
    return [{
      at: template.locate(first),
      message: `if this optional argument is left out, the model gets the text "${first.raw}"`,
      fix: 'name the positions in the key "arguments" and use those names, which become nothing if left out',
    }];
  },
};
