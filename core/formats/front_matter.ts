import { Failure } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import { type LocatedText, verbatimText } from "../base/located_text.ts";
import type { Asking } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import type { Fields, KeyPath } from "./fields.ts";
import { yaml } from "./libraries.ts";
import { commonValue } from "./plain_yaml.ts";
import { yamlLiteral } from "./string_literal.ts";

/** A Markdown file, split into its front matter and its body. */
export interface Markdown {
  readonly fields: Fields;
  /** The front matter as written, with its offset. */
  readonly header: Header | null;
  /** The trimmed body. */
  readonly body: LocatedText;
}

export interface Header {
  readonly text: string;
  readonly offset: number;
}

/** The mistakes in front matter that one host forgives, beyond those that all hosts do. */
export interface Leniency {
  /** Front matter that makes no sense is no failure, and a description that is not text is taken as written. */
  readonly dropsJunk?: boolean;
  /** The host reads line by line, so a value is exactly what is written, unless it is quoted. */
  readonly isVerbatim?: boolean;
}

/** A key of the front matter, with all that is written between it and the next key. */
export interface RawField {
  readonly key: string;
  readonly offset: number;
  /** Where the value starts, just after the colon. */
  readonly valueOffset: number;
  value: string;
}

/** The front matter, split into keys without the help of YAML. */
interface RawFields {
  /** In the order in which they are written. A key that is given twice is here twice. */
  readonly all: readonly RawField[];
  readonly byKey: ReadonlyMap<string, RawField>;
  /** The offset of the first line that has content but belongs to no key. */
  readonly strayLine: number | null;
  /** Whether a line at the level of the keys is neither a plain key nor an item of a list, as `<<: *base` is. */
  readonly hasOtherSyntax: boolean;
}

/** The first line of front matter, which may name a language, as in `---yaml`. */
const OPENER = /^\s*---([a-z]*)[ \t]*\n/;
const CLOSER = /^---[ \t]*$/m;
/** A key, perhaps in quotes, and its colon. The `https:` of an address is no key. */
const KEY = /^(["']?)([\w$][\w$. -]{0,80}?)\1[ \t]*:(?!\/\/)/;
/** How much of a line is searched for a key. */
const KEY_SEARCH_LENGTH = 200;
/** A line that is neither blank nor a comment. */
const HAS_CONTENT = /^\s*[^\s#]/;
/** A line that is indented or is an item of a list, and so belongs to the key above it. */
const BELOW_KEY = /^(?:\s|-(?:\s|$))/;
const BRACE_BEFORE_KEYS = /^[^:]*\{/;
/** One line that starts with none of YAML's indicators and has no comment. YAML would read it as itself. */
const PLAIN = /^(?![-?:,[\]{}#&*!|>'"%@`]|(?:~|[Nn]ull|NULL|[Tt]rue|TRUE|[Ff]alse|FALSE)$)(?![^]*(?:\s#|\n))/;
/** One line in quotes that has no escape in it. YAML would read it as what lies between the quotes. */
const SIMPLY_QUOTED = /^(?:"[^"\\\n]*"|'[^'\n]*')$/;
/** A value that starts with a key of its own on the next line. In a description or a hint, that is only prose. */
const NESTED_MAP = /^[ \t]*\n[^]*:(?:\s|$)/;
/** One line that is not quoted, and is neither a comment nor the start of a block scalar. */
const UNQUOTED_LINE = /^[^"'|>#][^\n]*$/;
/** A quoted phrase with more text after it, as in `"a" and "b"`. `"Use "this" one"` does not match. */
const STARTS_WITH_QUOTED_PHRASE = /^(["'])[^"']*[^"' ]\1 /;
/** People write these as `[file] [focus]`, so they are text even where YAML would see a list. */
const HINT_KEYS = ["argument-hint", "argument_hint"];

/** The key that is written at an offset, or nothing. */
export function keyAt(text: string, offset: number): string {
  return KEY.exec(text.slice(offset, offset + KEY_SEARCH_LENGTH))?.[2] ?? "";
}

/** Finds the front matter, and where the body starts after it. Returns null if the file has none. */
function findHeader(
  file: SourceFile,
  wanted: readonly string[],
  { dropsJunk }: Leniency,
): { header: Header; bodyStart: number } | null {
  const { text } = file;
  const opener = OPENER.exec(text);
  if (!opener) return null;
  const [openingLine, language = ""] = opener;
  const at = { file, offset: openingLine.indexOf("-") };
  if (!["", "yaml", "yml"].includes(language)) {
    throw new Failure(`front matter must be YAML, not "${language}"; it is never run`, at);
  }

  const start = openingLine.length;
  const closer = CLOSER.exec(text.slice(start));
  if (closer) {
    const end = start + closer.index;
    return { header: { text: text.slice(start, end), offset: start }, bodyStart: end + closer[0].length };
  }
  if (wanted.includes(keyAt(text, start)) && !dropsJunk) {
    throw new Failure("the front matter never closes; end it with a line of ---", at);
  }
  return null;
}

export function splitFields(header: Header): RawFields {
  const all: RawField[] = [];
  let current: RawField | null = null;
  let strayLine: number | null = null;
  let hasOtherSyntax = false;
  // All the keys may be indented. The first line with content shows by how much.
  let indent: string | null = null;
  let offset = header.offset;
  for (const wholeLine of header.text.split("\n")) {
    const hasContent = HAS_CONTENT.test(wholeLine);
    if (hasContent) indent ??= /^\s*/.exec(wholeLine)![0];
    const indentLength: number = indent && wholeLine.startsWith(indent) ? indent.length : 0;
    const line = wholeLine.slice(indentLength);
    const key = KEY.exec(line);
    if (!key && hasContent && !BELOW_KEY.test(line)) hasOtherSyntax = true;
    if (key) {
      const start = offset + indentLength;
      current = { key: key[2]!, offset: start, valueOffset: start + key[0].length, value: line.slice(key[0].length) };
      all.push(current);
    } else if (current && !line.startsWith("#")) {
      current.value += `\n${line}`;
    } else if (hasContent) {
      strayLine ??= offset;
    }
    offset += wholeLine.length + 1;
  }
  return { all, byKey: new Map(all.map((field) => [field.key, field])), strayLine, hasOtherSyntax };
}

/** The value of a field if it can be understood without YAML, and otherwise null. */
function plainValue({ key, value }: RawField, { isVerbatim }: Leniency): string | boolean | null {
  const text = value.trim();
  if (key !== "description" && !HINT_KEYS.includes(key) && NESTED_MAP.test(value)) return null;
  // An unindented line may be YAML's own, as `...` is.
  if (PLAIN.test(text) && !/\n\S/.test(value)) return text;
  if (SIMPLY_QUOTED.test(text)) return text.slice(1, -1);
  const isTakenAsWritten = isVerbatim || HINT_KEYS.includes(key);
  return isTakenAsWritten && UNQUOTED_LINE.test(text) ? text : commonValue(value);
}

/** The values of the wanted fields that are written. A value is null if only YAML can tell it. */
function plainValues({ byKey }: RawFields, wanted: readonly string[], leniency: Leniency): Map<string, unknown> {
  const values = new Map<string, unknown>();
  for (const key of wanted) {
    const field = byKey.get(key);
    if (field) values.set(key, plainValue(field, leniency));
  }
  return values;
}

/** Parses a YAML map. Returns null if the text is invalid or holds something else. */
function* tryYaml(text: string, file: SourceFile): Asking<Record<string, unknown> | null> {
  const { parseYaml } = yield* yaml();
  try {
    const values = parseYaml(text, file);
    return isRecord(values) ? values : null;
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  }
}

/**
 * Parses one field on its own, so that a mistake in another field does not spoil it. If YAML rejects this field too,
 * its value is the text that the author typed.
 */
function* parseAlone({ value }: RawField, file: SourceFile): Asking<unknown> {
  const withoutTabs = value.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
  const values = yield* tryYaml(`key: ${withoutTabs}`, file);
  if (values) return values.key;
  return withoutOuterQuotes(value.trim().replace(/\s+/g, " "));
}

/** The outer quotes of `"Use "this" one"` are a pair and are removed. Those of `"a" and "b"` are not. */
export function withoutOuterQuotes(text: string): string {
  return STARTS_WITH_QUOTED_PHRASE.test(text) ? text : text.replace(/^(["'])(.*)\1$/, "$2");
}

/** A field's value from the parsed front matter, or from the field alone if the whole could not be parsed. */
function* yamlValue(field: RawField, parsed: Record<string, unknown> | null, file: SourceFile): Asking<unknown> {
  return parsed && field.key in parsed ? parsed[field.key] : yield* parseAlone(field, file);
}

/** Reads the values of the fields. Returns null if the text between the dashes turns out not to be front matter. */
function* readValues(
  file: SourceFile,
  header: Header,
  raw: RawFields,
  wanted: readonly string[],
  leniency: Leniency,
): Asking<Record<string, unknown> | null> {
  const plain = plainValues(raw, wanted, leniency);
  // Most front matter is plain, and then the YAML library is not even loaded.
  const needsYaml = raw.strayLine !== null || raw.hasOtherSyntax || [...plain.values()].includes(null);
  const parsed = needsYaml ? yield* tryYaml(header.text, file) : null;
  if (raw.strayLine !== null && !parsed && !leniency.dropsJunk) {
    // If there is no known key, the dashes are horizontal rules in the text.
    if (!wanted.some((key) => raw.byKey.has(key))) return null;
    throw new Failure('this line of the front matter is not "key: value"', { file, offset: raw.strayLine });
  }

  const values: Record<string, unknown> = Object.assign(Object.create(null), parsed);
  // In a map that is written in braces, a line's end is not the end of a value.
  if (parsed && raw.strayLine !== null && BRACE_BEFORE_KEYS.test(file.text.slice(raw.strayLine))) return values;
  for (const [key, field] of raw.byKey) {
    if (plain.has(key)) values[key] = plain.get(key) ?? (yield* yamlValue(field, parsed, file));
    else values[key] ??= field.value.trim();
    const isJunkDescription = key === "description" && typeof (values[key] ?? "") !== "string";
    if (leniency.dropsJunk && isJunkDescription) values[key] = field.value.trim();
  }
  return values;
}

function fieldsOf(file: SourceFile, values: Fields["values"], byKey: RawFields["byKey"]): Fields {
  const offsetOf = ([key]: KeyPath): number => typeof key === "string" ? byKey.get(key)?.offset ?? 0 : 0;
  return { file, values, offsetOf, literalOf: (path, value) => yamlLiteral(file, offsetOf(path), value) };
}

function bodyFrom(file: SourceFile, start: number): LocatedText {
  const rest = file.text.slice(start).trimStart();
  return verbatimText(rest.trimEnd(), file, file.text.length - rest.length);
}

function withoutFrontMatter(file: SourceFile): Markdown {
  return { fields: fieldsOf(file, Object.create(null), new Map()), header: null, body: bodyFrom(file, 0) };
}

/**
 * Splits a Markdown file and reads the `wanted` keys of its front matter. It forgives what people often write and YAML
 * rejects, such as `description: Fix: the bug`.
 */
export function* readMarkdown(file: SourceFile, wanted: readonly string[], leniency: Leniency = {}): Asking<Markdown> {
  const found = findHeader(file, wanted, leniency);
  if (!found) return withoutFrontMatter(file);
  const { header, bodyStart } = found;
  const raw = splitFields(header);
  const values = yield* readValues(file, header, raw, wanted, leniency);
  if (!values) return withoutFrontMatter(file);
  return { fields: fieldsOf(file, values, raw.byKey), header, body: bodyFrom(file, bodyStart) };
}
