import { Failure } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import type { LocatedText } from "../base/located_text.ts";
import type { Location, SourceFile } from "../base/source.ts";
import { literalText, type StringLiteral } from "./string_literal.ts";

/** The keys and list indexes that lead to a value, such as `["agents", 0, "id"]`. */
export type KeyPath = readonly (string | number)[];

/** Keys and values from a file in any format, and where each stands. */
export interface Fields {
  readonly file: SourceFile;
  readonly values: Readonly<Record<string, unknown>>;
  /** Where the last key of a path starts, or for an empty path where the fields do. Only messages need this. */
  readonly offsetOf: (path: KeyPath) => number;
  /** How the string at a path, which has this value, is written. Only messages need this. */
  readonly literalOf: (path: KeyPath, value: string) => StringLiteral;
}

/** Where the last key of a path is written. With no keys, where the fields start. */
export function locate(fields: Fields, ...path: KeyPath): Location {
  const { file } = fields;
  const offset = fields.offsetOf(path);
  const key = path.at(-1);
  const quoteLength = /["']/.test(file.text[offset] ?? "") ? 1 : 0;
  const isWritten = typeof key === "string" && file.text.startsWith(key, offset + quoteLength);
  return isWritten ? { file, offset, length: key.length + 2 * quoteLength } : { file, offset };
}

function ownMember(parent: unknown, key: string | number): unknown {
  if (typeof parent !== "object" || parent === null) return null;
  return Object.hasOwn(parent, key) ? Reflect.get(parent, key) : null;
}

/** The fields below a path of keys, or null where there is no map. */
export function child(fields: Fields, ...path: KeyPath): Fields | null {
  let values: unknown = fields.values;
  for (const key of path) values = ownMember(values, key);
  if (!isRecord(values)) return null;
  return {
    file: fields.file,
    values,
    offsetOf: (below) => fields.offsetOf([...path, ...below]),
    literalOf: (below, value) => fields.literalOf([...path, ...below], value),
  };
}

const LONGEST_SHOWN_VALUE = 60;

function describeValue(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (isRecord(value)) return "a map";
  return JSON.stringify(value).slice(0, LONGEST_SHOWN_VALUE);
}

/** The failure for a field whose value is of the wrong kind. */
export class WrongType extends Failure {
  constructor(fields: Fields, key: string, wanted: string) {
    super(`"${key}" must be ${wanted}, not ${describeValue(fields.values[key])}`, locate(fields, key));
  }
}

/** The failure for a required field that is not set. */
export class MissingField extends Failure {
  constructor(fields: Fields, key: string) {
    super(`"${key}" is missing`, locate(fields));
  }
}

/** The trimmed text of a field, or null if it is empty or not set. A number counts as text. */
export function textField(fields: Fields, key: string): string | null {
  const value = fields.values[key] ?? "";
  if (typeof value !== "string" && typeof value !== "number") throw new WrongType(fields, key, "text");
  return String(value).trim() || null;
}

/** The text of a field as it is, tied to where it is written. It is empty if the field is not set. */
export function locatedField(fields: Fields, key: string): LocatedText {
  const text = textField(fields, key) === null ? "" : String(fields.values[key]);
  return literalText(text, fields.file, () => fields.literalOf([key], text));
}

/** The same as `textField`, for a host that passes over a value of the wrong type. */
export function lenientTextField(fields: Fields, key: string): string | null {
  const value = fields.values[key];
  return typeof value === "string" || typeof value === "number" ? textField(fields, key) : null;
}

/** A field that is true or false, in any case and with or without quotes. It is null if it is empty or not set. */
export function flagField(fields: Fields, key: string): boolean | null {
  const value = fields.values[key] ?? "";
  if (value === "") return null;
  const word = typeof value === "object" ? null : String(value).toLowerCase();
  if (word === "true" || word === "false") return word === "true";
  throw new WrongType(fields, key, "true or false");
}

/** A field that holds names, either as a list or as one text with commas or white space between them. */
export function listField(fields: Fields, key: string): string[] {
  const value = fields.values[key] ?? [];
  if (typeof value === "string") return value.split(/[\s,]+/).filter(Boolean);
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) return value.map(String);
  throw new WrongType(fields, key, "a list of names");
}
