import type { SourceText } from "../../base/source.ts";
import type { Entry } from "../../model/entry.ts";
import type { Violation } from "../../model/finding.ts";
import type { Rule } from "../rule.ts";

export const hiddenText: Rule = {
  id: "hidden-text",
  severity: "warning",
  doc: {
    summary: "characters that hide text from a reader, or change its order",
    why: "The model reads every character. Tag characters and other invisible ones can carry instructions that " +
      "no reviewer sees, and a direction override shows text in another order than it is read.",
    faulty: { ".claude/commands/review.md": "Review the change.\u{e0068}\u{e0069}\n" },
    fixed: { ".claude/commands/review.md": "Review the change.\n" },
  },
  checkDefinition({ entry, fields: { file } }) {
    if ((reporters.get(file) ?? entry) !== entry) return [];
    reporters.set(file, entry);
    if (file.text.search(INVISIBLE_RUN) < 0) return [];

    const violations: Violation[] = [];
    let lineStart = 0;
    for (const line of file.text.split("\n")) {
      const run = firstHiddenRun(line);
      if (run) {
        violations.push({
          at: { file, offset: lineStart + run.index, length: run[0].length },
          message: describe(run[0]),
          fix: "remove the hidden characters, and find out who put them there",
        });
      }
      lineStart += line.length + 1;
    }
    return violations;
  },
};

/** One file can define many commands. The first of them reports on all of it. */
const reporters = new WeakMap<SourceText, Entry>();

/** Characters that are shown as nothing, with the backspace and the escape that hide text in a terminal. */
// deno-lint-ignore no-control-regex
const INVISIBLE_RUN = /[\p{Default_Ignorable_Code_Point}\x08\x1b]+/gu;
/** The flag of a region, such as Scotland: a black flag, the region's code in tag characters, and a closing tag. */
const REGION_FLAG = /\u{1f3f4}[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,3}\u{e007f}/gu;
const TAGS = /[\u{e0020}-\u{e007e}]/gu;
const FIRST_TAG = 0xe0000;
/** Tag characters, direction overrides and terminal controls, which no prose needs. */
// deno-lint-ignore no-control-regex
const NEVER_NEEDED = /[\u{e0000}-\u{e007f}\u202d\u202e\x08\x1b]/u;
/** Embeddings and isolates, which put words of one direction among those of the other. */
const DIRECTION_CONTROL = /[\u202a\u202b\u2066-\u2068]/;
const DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]/g;
const RIGHT_TO_LEFT_LETTER = /(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{1e800}-\u{1efff}]/u;
/** These choose a form of a Chinese character. After anything else they can only carry data. */
const IDEOGRAPH_SELECTOR = /[\u{e0100}-\u{e01ef}]/u;
const SOFT_HYPHEN = "\u00ad";
/** An emoji can have two invisible characters in a row: a variation selector and a joiner. */
const LONGEST_ORDINARY_RUN = 2;
const LONGEST_SHOWN_TEXT = 80;

function firstHiddenRun(written: string): RegExpExecArray | undefined {
  const line = written.replace(REGION_FLAG, (flag) => " ".repeat(flag.length));
  const isRightToLeft = RIGHT_TO_LEFT_LETTER.test(line);
  for (const match of line.matchAll(INVISIBLE_RUN)) {
    const { index, 0: whole } = match;
    const run = isRightToLeft ? whole.replace(DIRECTION_MARKS, "") : whole;
    if (run && isHidden(run, line.slice(Math.max(0, index - 2), index), line[index + whole.length] ?? "")) return match;
  }
  return undefined;
}

function isHidden(run: string, before: string, after: string): boolean {
  if (NEVER_NEEDED.test(run) || DIRECTION_CONTROL.test(run)) return true;
  if (Array.from(run).length > LONGEST_ORDINARY_RUN) return true;
  if (IDEOGRAPH_SELECTOR.test(run)) return !/\p{Ideographic}$/u.test(before);
  // Other scripts need joiners inside words. In a Latin word one only keeps a search from finding it.
  return run !== SOFT_HYPHEN && /[a-z]$/i.test(before) && /[a-z]/i.test(after);
}

function describe(run: string): string {
  const tags = (run.match(TAGS) ?? []).slice(0, LONGEST_SHOWN_TEXT);
  const spelt = tags.map((tag) => String.fromCodePoint(tag.codePointAt(0)! - FIRST_TAG)).join("");
  if (spelt) return `invisible tag characters here spell ${JSON.stringify(spelt)}`;
  const code = run.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
  return `a reader cannot see the characters that start here with U+${code}, but the model gets them`;
}
