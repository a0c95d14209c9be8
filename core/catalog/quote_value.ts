// Puts a value of the front matter in quotes, where there is no doubt what text its author meant.
import type { SourceText } from "../base/source.ts";
import { type RawField, withoutOuterQuotes } from "../formats/front_matter.ts";
import type { Edit } from "../model/finding.ts";

/** The keys that hold text. Under any other, a broken value may be meant as a list or a map. */
const TEXT_KEY = /^(?:name|title|description|summary|argument[-_]hint|when[-_]to[-_]use|compatibility|license)$/;
/** A comment, which may or may not be meant as one. */
const POSSIBLE_COMMENT = /(?:^|\s)#(?:\s|$|slash:)/;
/** A further line that is not indented, or that may be meant as a key, a list item or a comment. */
const DOUBTFUL_LINE = /\n(?:[^ \n]| +(?:[\t#]|- |[\w-]+:(?:\s|$)))/;
/** An anchor, an alias or a tag of YAML's, as in `&name text`, `*name` and `!!str text`, which quotes would make text. */
const YAML_PROPERTY = /^(?:[&*][\w-]+|!!\w+)(?:\s|$)/;
/** An apostrophe that stands for missing letters or digits, as in `'90s`, and so opens no quote. */
const ELISION = /^'(?:\d|(?:tis|twas|til|em)\b)/i;
// deno-lint-ignore no-control-regex
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]/;

/** Whether a value starts with a quote that nothing closes. */
export function hasOpenQuote({ value }: RawField): boolean {
  const text = value.trim();
  if (text.startsWith('"')) return !text.slice(1).replace(/\\./g, "").includes('"');
  return text.startsWith("'") && !text.slice(1).replaceAll("''", "").includes("'");
}

/** The text that a broken value stands for, or null if that is in doubt. */
function meantText(field: RawField): string | null {
  const text = field.value.trim();
  if (POSSIBLE_COMMENT.test(text) || DOUBTFUL_LINE.test(text) || UNPRINTABLE.test(text)) return null;
  if (/^[|>]/.test(text) || YAML_PROPERTY.test(text) || /^[ \t]*\n/.test(field.value)) return null;
  if (!/^["']/.test(text)) return text;

  if (/\\|''|\n/.test(text) || ELISION.test(text)) return null;
  if (hasOpenQuote(field)) return text.slice(1);
  const startsWithPhrase = /^(["'])[^"']+\1 /.test(text);
  const inner = withoutOuterQuotes(text);
  return inner !== text || startsWithPhrase ? inner : null;
}

function quoted(text: string): string {
  return /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
}

/** The edits that quote a value, or undefined if they are not sure to be right. */
export function quoteValue(file: SourceText, field: RawField): Edit[] | undefined {
  const written = field.value.trimEnd();
  const isInOnePiece = file.text.startsWith(written, field.valueOffset);
  const meant = isInOnePiece && TEXT_KEY.test(field.key) ? meantText(field) : null;
  if (!meant) return undefined;

  const gap = written.length - written.trimStart().length;
  const needsSpace = !/^[ \t]+$/.test(written.slice(0, gap));
  const newLines = ((needsSpace ? " " : "") + quoted(meant)).split("\n");
  const start = needsSpace ? 0 : gap;
  // Each line has an edit of its own, so that the file's line ends are not touched.
  let offset = field.valueOffset + start;
  return written.slice(start).split("\n").map((line, index) => {
    const at = { file, offset, length: line.length };
    offset += line.length + 1;
    return { at, replacement: newLines[index]! };
  });
}
