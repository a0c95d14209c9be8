import { isInNodeModules } from "../../core/base/paths.ts";
import { propertiesOf } from "./user_values.ts";

/** A frame of a stack trace at an address from `stackAddressOf`. It captures the encoded path and the line. */
const USER_FRAME = /slash-code:([^\s,)]+?)(?:, <anonymous>)?:(\d+):\d+/g;

interface ErrorLocation {
  readonly path: string;
  readonly line: number;
}

/** An error whose file and line are known without a stack trace, such as a syntax error. */
export class LocatedError extends Error {
  constructor(message: string, readonly path: string, readonly line: number) {
    super(message);
  }
}

/** The address under which a user's file appears in stack traces. It has no character that could end a frame. */
export function stackAddressOf(path: string): string {
  const percentEncode = (character: string) => `%${character.charCodeAt(0).toString(16)}`;
  return `slash-code:${encodeURIComponent(path).replace(/[()']/g, percentEncode)}`;
}

/** The line that Babel or Sucrase gives for a syntax error, or else 1. */
export function lineOfSyntaxError(error: unknown): number {
  const { line } = propertiesOf(propertiesOf(error).loc);
  return typeof line === "number" ? line : 1;
}

/** Where in users' code an error was thrown. A line of the user's own is preferred to one of an installed package. */
export function locationOf(error: unknown): ErrorLocation | undefined {
  if (error instanceof LocatedError) return error;
  const stack = String(propertiesOf(error).stack);
  const frames = Array.from(stack.matchAll(USER_FRAME), ([, path, line]) => ({
    path: decodeURIComponent(path!),
    line: Number(line),
  }));
  return frames.find(({ path }) => !isInNodeModules(path)) ?? frames[0];
}
