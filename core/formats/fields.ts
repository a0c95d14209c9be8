import { Failure } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import type { LocatedText } from "../base/located_text.ts";
import type { Location, SourceFile } from "../base/source.ts";
import { literalText, type StringLiteral } from "./string_literal.ts";

export type KeyPath = readonly (string | number)[];

/** Keys and values from a file in any format, and where each stands. */
export interface Fields {
  readonly file: SourceFile;
  readonly values: Readonly<Record<string, unknown>>;
  /** Where the last key of a path starts; for no keys, where these fields do. Called only for messages. */
  readonly offsetOf: (path: KeyPath) => number;
  /** How the string at a path, which has this value, is written. Called only for messages. */
  readonly literalOf: (path: KeyPath, value: string) => StringLiteral;
}

/** Where the last key of a path is written. With no keys, where the fields start. */
export function locate(fields: Fields, ...path: KeyPath): Location {
  const { file } = fields;
  const offset = fields.offsetOf(path);
  const key = path.at(-1);
  const isQuoted = /["']/.test(file.text[offset] ?? "");
  const isWritten = typeof key === "string" && file.text.startsWith(key, offset + Number(isQuoted));
  return isWritten ? { file, offset, length: key.length + (isQuoted ? 2 : 0) } : { file, offset };
}

/** The fields below a path of keys, or null where there is no map. */
export function child(fields: Fields, ...path: KeyPath): Fields | null {
  let values: unknown = fields.values;
  for (const key of path) {
    values = typeof values === "object" && values && Object.hasOwn(values, key) ? Reflect.get(values, key) : null;
  }
  if (!isRecord(values)) return null;
  return {
    file: fields.file,
    values,
    offsetOf: (below) => fields.offsetOf([...path, ...below]),
    literalOf: (below, value) => fields.literalOf([...path, ...below], value),
  };
}

/** A field whose value is of the wrong kind. */
export class WrongType extends Failure {
  constructor(fields: Fields, key: string, wanted: string) {
    const value = fields.values[key];
    const found = Array.isArray(value) ? "a list" : isRecord(value) ? "a map" : JSON.stringify(value).slice(0, 60);
    super(`"${key}" must be ${wanted}, not ${found}`, locate(fields, key));
  }
}

export class MissingField extends Failure {
  constructor(fields: Fields, key: string) {
    super(`"${key}" is missing`, locate(fields));
  }
}

/** An empty value is unset, and a number is text. */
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

export function flagField(fields: Fields, key: string): boolean | null {
  const value = fields.values[key] ?? "";
  if (value === "") return null;
  if (typeof value !== "object" && /^(true|false)$/i.test(String(value))) return /^true$/i.test(String(value));
  throw new WrongType(fields, key, "true or false");
}

/** A list of names, or one text of them. */
export function listField(fields: Fields, key: string): string[] {
  const value = fields.values[key] ?? [];
  if (typeof value === "string") return value.split(/[\s,]+/).filter(Boolean);
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) return value.map(String);
  throw new WrongType(fields, key, "a list of names");
}
