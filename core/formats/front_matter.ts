import { asFailure, Failure } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import { type LocatedText, verbatimText } from "../base/located_text.ts";
import type { Asking } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import type { Fields, KeyPath } from "./fields.ts";
import { yaml } from "./libraries.ts";
import { yamlLiteral } from "./string_literal.ts";

export interface Markdown {
  readonly fields: Fields;
  /** The front matter as written, and where it starts. */
  readonly header: { readonly text: string; readonly offset: number } | null;
  /** The trimmed body. */
  readonly body: LocatedText;
}

/** What a host forgives beyond what all do. */
export interface Leniency {
  /** A header that makes no sense is no failure, and a description that is no text is taken as written. */
  readonly dropsJunk?: boolean;
  /** It reads line by line, so a value is what is written, unless it is quoted. */
  readonly isVerbatim?: boolean;
}

/** A key of the front matter, with all that is written up to the next. */
interface Written {
  readonly key: string;
  readonly offset: number;
  value: string;
}

const OPENER = /^\s*---([a-z]*)[ \t]*\n/;
const KEY = /^(["']?)([\w$][\w$. -]{0,80}?)\1[ \t]*:(?!\/\/)/;
/** One line that starts with none of YAML's marks and has no comment: it can only mean itself. */
const PLAIN = /^(?![-?:,[\]{}#&*!|>'"%@`]|(?:~|[Nn]ull|NULL|[Tt]rue|TRUE|[Ff]alse|FALSE)$)(?![^]*(?:\s#|\n))/;
/** People write these as `[file] [focus]`, so they are text even where YAML would see a list. */
const HINT_KEYS = ["argument-hint", "argument_hint"];

function splitKeys(header: string, start: number): { written: Written[]; stray: number | null } {
  const written: Written[] = [];
  let [offset, indent, stray]: [number, string | null, number | null] = [start, null, null];
  for (const whole of header.split("\n")) {
    const isContent = /^\s*[^\s#]/.test(whole);
    if (isContent) indent ??= /^\s*/.exec(whole)![0];
    const line = indent && whole.startsWith(indent) ? whole.slice(indent.length) : whole;
    const key = KEY.exec(line);
    const last = written.at(-1);
    if (key) {
      written.push({ key: key[2]!, offset: offset + whole.length - line.length, value: line.slice(key[0].length) });
    } else if (last && !line.startsWith("#")) last.value += `\n${line}`;
    else if (isContent) stray ??= offset;
    offset += whole.length + 1;
  }
  return { written, stray };
}

/** The value of a key that needs no YAML to be understood. */
function asWritten({ key, value }: Written, isVerbatim = false): string | undefined {
  const text = value.trim();
  return PLAIN.test(text) || ((isVerbatim || HINT_KEYS.includes(key)) && /^[^"'|>#][^\n]*$/.test(text))
    ? text
    : undefined;
}

function* tryYaml(text: string, file: SourceFile): Asking<Record<string, unknown> | null> {
  try {
    const values = (yield* yaml()).parseYaml(text, file);
    return isRecord(values) ? values : null;
  } catch (error) {
    asFailure(error);
    return null;
  }
}

/** One key on its own, so that it costs no other. What YAML rejects is the text that its author typed. */
function* repair({ value }: Written, file: SourceFile): Asking<unknown> {
  const spaced = value.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
  const values = yield* tryYaml(`key: ${spaced}`, file);
  const text = value.trim().replace(/\s+/g, " ");
  // The outer quotes of `"Use "this" one"` are a pair; those of `"a" and "b"` are not.
  return values ? values.key : /^(["'])[^"']*[^"' ]\1 /.test(text) ? text : text.replace(/^(["'])(.*)\1$/, "$2");
}

/**
 * Splits a Markdown file and reads the `wanted` keys of its front matter, forgiving what people write and YAML rejects.
 */
export function* readMarkdown(
  file: SourceFile,
  wanted: readonly string[],
  { dropsJunk, isVerbatim }: Leniency = {},
): Asking<Markdown> {
  const { text } = file;
  const values: Record<string, unknown> = Object.create(null);
  const offsets = new Map<unknown, number>();
  const offsetOf = ([key]: KeyPath) => offsets.get(key) ?? 0;
  const fields: Fields = {
    file,
    values,
    offsetOf,
    literalOf: (path, value) => yamlLiteral(file, offsetOf(path), value),
  };
  const split = (header: Markdown["header"], start: number): Markdown => {
    const rest = text.slice(start).trimStart();
    return { fields, header, body: verbatimText(rest.trimEnd(), file, text.length - rest.length) };
  };

  const opener = OPENER.exec(text);
  if (!opener) return split(null, 0);
  const fail = (reason: string, offset = opener[0].indexOf("-")) => new Failure(reason, { file, offset });
  if (!/^(ya?ml)?$/.test(opener[1]!)) throw fail(`front matter must be YAML, not "${opener[1]}"; it is never run`);
  const start = opener[0].length;
  const closer = /^---[ \t]*$/m.exec(text.slice(start));
  if (!closer) {
    const opensWithKey = wanted.includes(KEY.exec(text.slice(start, start + 200))?.[2] ?? "");
    if (opensWithKey && !dropsJunk) throw fail("the front matter never closes; end it with a line of ---");
    return split(null, 0);
  }

  const header = { text: text.slice(start, start + closer.index), offset: start };
  const { written, stray } = splitKeys(header.text, start);
  const byKey = new Map(written.map((entry) => [entry.key, entry]));
  const needsYaml = stray !== null ||
    wanted.some((key) => byKey.has(key) && asWritten(byKey.get(key)!, isVerbatim) === undefined);
  const parsed = needsYaml ? yield* tryYaml(header.text, file) : null;
  if (stray !== null && !parsed && !dropsJunk) {
    // With no key at all, the dashes are rules in the text.
    if (!wanted.some((key) => byKey.has(key))) return split(null, 0);
    throw fail('this line of the front matter is not "key: value"', stray);
  }
  Object.assign(values, parsed);
  for (const [key, entry] of byKey) {
    offsets.set(key, entry.offset);
    if (!wanted.includes(key)) values[key] ??= entry.value.trim();
    else {values[key] = asWritten(entry, isVerbatim) ??
        (parsed && key in parsed ? parsed[key] : yield* repair(entry, file));}
    if (dropsJunk && key === "description" && typeof (values[key] ?? "") !== "string") values[key] = entry.value.trim();
  }
  return split(header, start + closer.index + closer[0].length);
}
