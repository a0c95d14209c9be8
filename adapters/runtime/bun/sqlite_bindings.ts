// Turns the values that Bun takes for a statement into those that `node:sqlite` takes.
import type { SQLInputValue } from "node:sqlite";
import { isRecord } from "../../../core/base/is_record.ts";

/** A string, a quoted name, a comment or a word, which are passed over; or a parameter, which is captured. */
const TOKEN = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|\/\*.*?(?:\*\/|$)|\w[\w$]*|(\?\d*|[$:@][\p{L}\d_$]+)/gsu;

/** A statement's parameters, in the order in which SQLite numbers them. One with no name is `?`. */
export function parametersOf(sql: string): string[] {
  const parameters: string[] = [];
  for (const [, parameter] of sql.matchAll(TOKEN)) {
    if (!parameter) continue;
    if (/^\?\d/.test(parameter)) parameters[Number(parameter.slice(1)) - 1] ??= parameter;
    else if (parameter === "?" || !parameters.includes(parameter)) parameters.push(parameter);
  }
  return Array.from(parameters, (parameter) => parameter ?? "?");
}

/** Node refuses booleans and `undefined`, and binds every number as a real one, so that 5 would be stored as "5.0". */
function toSqlValue(value: unknown): SQLInputValue {
  if (typeof value === "boolean" || (Number.isSafeInteger(value) && !Object.is(value, -0))) {
    return BigInt(Number(value));
  }
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (typeof value === "object" && value !== null) {
    throw new TypeError("a value for SQLite must be a string, a number, a boolean, a typed array or null");
  }
  return (value ?? null) as SQLInputValue;
}

/** Bun takes the values one by one, as one array, or as one object of names. */
function inOrder(parameters: readonly string[], given: readonly unknown[], isStrict: boolean): readonly unknown[] {
  const [first] = given;
  if (!isRecord(first) || ArrayBuffer.isView(first)) return Array.isArray(first) ? first : given;
  return parameters.map((parameter, index) => {
    const keys = parameter === "?" ? [String(index)] : [parameter, parameter.slice(1)];
    const key = keys.find((key) => key in first);
    if (key === undefined && isStrict) throw new Error(`Missing parameter "${keys.at(-1)}"`);
    return key === undefined ? null : first[key];
  });
}

/** The arguments for a method of Node's statement: an object of the named values, and then the others. */
export function toBindings(
  parameters: readonly string[],
  given: readonly unknown[],
  isStrict: boolean,
): SQLInputValue[] {
  const values = inOrder(parameters, given, isStrict);
  if (!parameters.length || !values.length) return [];
  if (values.length !== parameters.length) {
    throw new Error(`SQLite query expected ${parameters.length} values, received ${values.length}`);
  }
  const named: Record<string, SQLInputValue> = {};
  const unnamed: SQLInputValue[] = [];
  for (const [index, parameter] of parameters.entries()) {
    if (parameter.startsWith("?")) unnamed.push(toSqlValue(values[index]));
    else named[parameter] = toSqlValue(values[index]);
  }
  return [named, ...unnamed] as SQLInputValue[];
}
