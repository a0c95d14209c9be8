import { editDistance } from "../../base/nearest.ts";
import { locate } from "../../formats/fields.ts";
import type { Rule } from "../rule.ts";

export const misspeltKey: Rule = {
  id: "misspelt-key",
  severity: "warning",
  doc: {
    summary: "an unknown key that is a letter or two from a known one",
    why: "Hosts ignore unknown keys in silence, so the setting has no effect and nothing says so.",
    faulty: { ".opencode/commands/review.md": "---\ndescripton: Review\n---\nReview the change.\n" },
    fixed: { ".opencode/commands/review.md": "---\ndescription: Review\n---\nReview the change.\n" },
  },
  checkDefinition({ fields, native }) {
    const knownKeys = native.keys;
    const unusedKeys = knownKeys.filter((key) => !(key in fields.values));
    return Object.keys(fields.values).flatMap((key) => {
      if (knownKeys.includes(key) || REAL_WORDS.test(key) || key.length > LONGEST_KEY) return [];
      const meant = unusedKeys.find((known) => isTypoOf(key, known));
      if (!meant) return [];
      return [{ at: locate(fields, key), message: `the key "${key}" has no effect`, fix: `write "${meant}"` }];
    });
  },
};

/** Keys that authors use on purpose, and that happen to be one letter away from a known key. */
const REAL_WORDS = /^(?:mode|agents|models|names|tool|version|title|tags|type|date|note)$/;
/** A longer key is near no known one, and would be slow to compare. */
const LONGEST_KEY = 39;
/** A known key that is longer than this may have two wrong letters, and any other only one. */
const SHORT_KEY = 7;

function isTypoOf(key: string, known: string): boolean {
  const mostEdits = known.length > SHORT_KEY ? 2 : 1;
  return editDistance(key.toLowerCase(), known) <= mostEdits;
}
