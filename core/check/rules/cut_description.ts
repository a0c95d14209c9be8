import { splitFields } from "../../formats/front_matter.ts";
import { quoteValue } from "../../catalog/quote_value.ts";
import type { Rule } from "../rule.ts";

export const cutDescription: Rule = {
  id: "cut-description",
  severity: "warning",
  doc: {
    summary: "a description that YAML cuts short at a `#` after a space",
    why: "Outside quotes, a space and a # start a comment. The rest of the description reaches neither the menu " +
      "nor the model, which chooses a skill by it.",
    faulty: {
      ".claude/commands/review.md": "---\ndescription: Review for the #releases room\n---\nReview the change.\n",
    },
    fixed: {
      ".claude/commands/review.md": '---\ndescription: "Review for the #releases room"\n---\nReview the change.\n',
    },
    isFixable: true,
  },
  checkDefinition({ entry: { definition: { header } }, fields: { file, values } }) {
    const field = header?.text.includes("#") ? splitFields(header).byKey.get("description") : undefined;
    if (!field || /^\s*["'|>]/.test(field.value)) return [];
    const hash = field.value.search(/(?<=[ \t])#/);
    if (hash < 0) return [];
    const kept = field.value.slice(0, hash);
    const [lost = ""] = field.value.slice(hash).split("\n", 1);
    // Some hosts read a value as it is written, and a description may start on the line below a comment.
    const { description } = values;
    const goesOn = typeof description === "string" && description.length > kept.trim().length;
    if (goesOn || isMeantAsComment(kept, lost)) return [];
    return [{
      at: { file, offset: field.valueOffset + hash, length: lost.length },
      message: 'the description ends before this "#", which starts a comment in YAML',
      fix: "put the description in quotes",
      edits: quoteValue(file, field),
    }];
  },
};

const NOTE = /^#+ ?(?:TODO|FIXME|NOTE|XXX|noqa|slash:)/;
/** A word that ends no sentence, so that what follows it must belong to the description. */
const UNFINISHED = /(?:\b(?:an?|the|and|or|of|with|by|for|to|as|at|in|uses?|using|its|their)|[,(])\s$/i;
const LOOK_BEHIND = 12;

/** People write a comment as `# words` or on a line of its own, and a channel, an issue or a colour as `#word`. */
function isMeantAsComment(kept: string, lost: string): boolean {
  const isOnOwnLine = kept.slice(kept.trimEnd().length).includes("\n");
  if (isOnOwnLine || NOTE.test(lost)) return true;
  return /^#+(?:\s|$)/.test(lost) && !UNFINISHED.test(kept.slice(-LOOK_BEHIND));
}
