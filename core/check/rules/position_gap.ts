import { placeholdersOf, rangeOf, shellUsesOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { firstUseOfEachPosition } from "../shared/template_queries.ts";

export const positionGap: Rule = {
  id: "position-gap",
  severity: "warning",
  doc: {
    summary: "a position that is used while the one before it is not",
    why: "The argument that is skipped never reaches the prompt. Often the number was meant as a price.",
    faulty: { ".opencode/commands/compare.md": "Compare $1 with $3." },
    fixed: { ".opencode/commands/compare.md": "Compare $1 with $2." },
  },
  checkCommand({ entry, command: { template } }) {
    const shellUses = shellUsesOf(template.nodes);
    const usesAllArguments = shellUses.some(({ index }) => index === null) ||
      placeholdersOf(template.nodes).some(({ slot }) => slot.kind === "all");
    if (usesAllArguments) return [];

    const firstUses = firstUseOfEachPosition(template);
    const used = new Set([...firstUses.keys(), ...shellUses.map(({ index }) => index)]);
    const slices = placeholdersOf(template.nodes).filter(({ slot }) => slot.kind === "slice");
    const ranges = slices.map(({ slot }) => rangeOf(slot)!);
    const isUsed = (index: number) => used.has(index) || ranges.some(({ start, end }) => start <= index && index < end);
    const sliceStarts = slices.map((slice, index) => [ranges[index]!.start, slice] as const);
    const afterGaps = [...firstUses, ...sliceStarts].filter(([index]) => index !== 0 && !isUsed(index - 1));
    return afterGaps.map(([, placeholder]) => {
      const { raw, digit } = placeholder;
      const asPrice = digit !== undefined && entry.host.writer.escape?.(raw);
      return {
        at: template.locate(placeholder),
        message: `${raw} is used but the argument before it is not, so that word is lost`,
        fix: `number the placeholders in a row, from the first argument${asPrice ? `; a price is ${asPrice}` : ""}`,
      };
    });
  },
};
