import type { SourceFile } from "../../base/source.ts";
import { matchAt } from "../../base/text.ts";
import { keyAt } from "../../formats/front_matter.ts";
import type { Violation } from "../../model/finding.ts";
import type { Rule } from "../rule.ts";

export const misplacedHeader: Rule = {
  id: "misplaced-header",
  severity: "warning",
  doc: {
    summary: "front matter that is unclosed, lacks its first line, or is not at the top",
    why: "Front matter counts only at the very top of a file, between two lines of three dashes. Otherwise its " +
      "settings have no effect, and the model gets them as text.",
    faulty: { ".claude/commands/review.md": "<!-- Ours -->\n---\nmodel: haiku\n---\nReview the change.\n" },
    fixed: { ".claude/commands/review.md": "---\n# Ours\nmodel: haiku\n---\nReview the change.\n" },
  },
  checkDefinition({ entry: { definition: { header } }, fields: { file }, native }) {
    // Only a Markdown file can have front matter, and then `header` is at least null.
    if (header === undefined) return [];
    if (!header) return lostHeader(file, native.keys);
    return native.followsSkillFormat ? blankLinesAbove(file) : [];
  },
};

/** White space, an HTML comment, or a line that is a comment or a title. */
const PREAMBLE_PART = /\s+|<!--[^]*?-->|(?:#|\/\/)[^\n]*/y;
const FENCE = /(?:`{3,}|~{3,})[\w \t-]*\n\s*/y;
const DASHES = /-{3,}[ \t]*\n\s*/y;
/** A line that can stand in front matter, though it has no key: indented, a list item, a comment, or empty. */
const CONTINUATION = /^(?:[ \t#]|- |$)/;
/** Front matter is short, so only so much of a file is searched. */
const SEARCH_LENGTH = 20_000;

function blankLinesAbove(file: SourceFile): Violation[] {
  if (file.text.startsWith("---")) return [];
  const message = "a skill's front matter must start on its first line";
  return [{ at: { file, offset: 0 }, message, fix: "remove the space above it" }];
}

function endOfPreamble(text: string): number {
  let end = 0;
  for (let part = matchAt(PREAMBLE_PART, text, end); part; part = matchAt(PREAMBLE_PART, text, end)) {
    end += part[0].length;
  }
  return end;
}

/** Reads the lines that look like front matter. Returns null if there is no key among them that the host knows. */
function keyLines(text: string, knownKeys: readonly string[]): { isClosed: boolean } | null {
  const lines = text.split("\n");
  const end = lines.findIndex((line) => !keyAt(line, 0) && !CONTINUATION.test(line));
  const inside = end < 0 ? lines : lines.slice(0, end);
  if (!keyAt(text, 0) || !inside.some((line) => knownKeys.includes(keyAt(line, 0)))) return null;
  return { isClosed: /^-{3,}\s*$/.test(lines[end] ?? "") };
}

/** Looks for what was meant as front matter, in a file that has none. */
function lostHeader(file: SourceFile, knownKeys: readonly string[]): Violation[] {
  const text = file.text.slice(0, SEARCH_LENGTH);
  const start = endOfPreamble(text);
  const preamble = text.slice(0, start).trim();
  const fence = matchAt(FENCE, text, start)?.[0] ?? "";
  const offset = start + fence.length;
  const dashes = matchAt(DASHES, text, offset)?.[0] ?? "";
  const keys = keyLines(text.slice(offset + dashes.length), knownKeys);
  if (!keys) return [];

  const problem = (fault: string, fix: string): Violation[] => [
    { at: { file, offset }, message: `this front matter ${fault}, so it is read as text`, fix },
  ];
  if (dashes && !preamble && !fence) {
    return keys.isClosed
      ? problem("is not between lines of exactly three dashes", "write --- above and below it")
      : problem("never closes", "end it with a line of ---");
  }
  // Below a title, a fence holds an example.
  if (!keys.isClosed || (fence && preamble.startsWith("#"))) return [];
  if (fence) return problem("is inside a code fence", "remove the fence");
  if (!dashes) return problem("lacks its first line", "start the file with a line of ---");
  return problem("is not at the top of the file", "move what stands above it to below it");
}
