// What more than one rule needs to know about a template.
import type { Span } from "../../base/located_text.ts";
import {
  type Block,
  type Placeholder,
  placeholdersOf,
  type ShellPlaceholder,
  shellPlaceholdersOf,
  type Template,
} from "../../template/template.ts";

/** The matches of a global pattern, less those that start where one of the `known` spans does. */
export function matchesExcept(text: string, pattern: RegExp, known: readonly Span[]): Span[] {
  // Most texts have no match, and `matchAll` would copy the pattern to find that out.
  if (text.search(pattern) < 0) return [];
  const knownStarts = new Set(known.map(({ at }) => at));
  const spans = Array.from(text.matchAll(pattern), (match) => ({ at: match.index, raw: match[0] }));
  return spans.filter(({ at }) => !knownStarts.has(at));
}

/** The placeholders of a block that the caller's arguments fill, unlike one for a skill's folder, say. */
export function argumentsIn(block: Block): ShellPlaceholder[] {
  return shellPlaceholdersOf(block).filter(({ placeholder }) => placeholder.slot.kind !== "value");
}

/** The first placeholder for each position that the template uses. Positions are counted from zero. */
export function firstUseOfEachPosition({ nodes }: Template): Map<number, Placeholder> {
  const firstUses = new Map<number, Placeholder>();
  for (const placeholder of placeholdersOf(nodes)) {
    const { slot } = placeholder;
    if (slot.kind === "position" && !firstUses.has(slot.index)) firstUses.set(slot.index, placeholder);
  }
  return firstUses;
}
