import { usageError } from "../base/failure.ts";
import { nameKey } from "../model/command.ts";

/** A part of a name that is empty, `.` or `..`, or that has a backslash or a control character in it. */
const UNSAFE_PART = /^\.{0,2}$|[\\\p{Cc}]/u;

/** Throws unless a file with this name would lie inside the commands folder. */
export function requireSafeName(name: string): void {
  const parts = nameKey(name).split("/");
  if (parts.some((part) => UNSAFE_PART.test(part))) {
    throw usageError(`"${name}" cannot be a name: it would leave the commands folder, or has an empty part`);
  }
}

/**
 * The name that an operand gives: `/review` is `review`. A path such as `/a/b` keeps its `/`, so that it is refused.
 */
export function nameIn(operand: string): string {
  return operand.replace(/^\/(?=[^/]*$)/, "");
}
