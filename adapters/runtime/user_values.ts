// Users' code can hand slash any value. These functions read such values safely.
import { isRecord } from "../../core/base/is_record.ts";

/** An object as users' code gave it. None of its properties has been checked. */
export type UserObject = Record<string, unknown>;

/** A function of users' code. */
export type UserFunction = (...values: unknown[]) => unknown;

export function isFunction(value: unknown): value is UserFunction {
  return typeof value === "function";
}

/** The value itself if it is an object or a function, and otherwise an empty object. */
export function propertiesOf(value: unknown): UserObject {
  const hasProperties = (typeof value === "object" && value !== null) || isFunction(value);
  return hasProperties ? value as UserObject : {};
}

/** Returns the value if it is a function, and otherwise throws an error that calls it `what`. */
export function requireFunction(value: unknown, what: string): UserFunction {
  if (!isFunction(value)) throw new Error(`${what} must be a function`);
  return value;
}

/** A deep copy with only what JSON can hold. `undefined` becomes null. */
export function copyAsJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value ?? null));
}

/** Returns a string as it is, and anything else as JSON. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2);
}

/** Whether one part of a message's content has the form `{type: "text", text}`. */
export function isTextPart(part: unknown): part is UserObject {
  return isRecord(part) && part.type === "text";
}

/** The text of a message's content, which is a string or a list of parts. It is null for anything else. */
export function textOfContent(content: unknown): string | null {
  if (typeof content === "string") return content;
  if (!Array.isArray(content)) return null;
  return content.filter(isTextPart).map((part) => part.text).join("\n");
}
