import { EXIT, Failure } from "../../../core/base/failure.ts";
import { isInside, isInstalled, relativePath } from "../../../core/base/paths.ts";
import type { Owner, Registry } from "./registry.ts";

/** The address in a stack trace that the loader gives to users' files. */
export const STACK_PREFIX = "slash-code:";
const FRAME = /slash-code:([^\s,)]+?)(?:, <anonymous>)?:(\d+):\d+/g;

/** An error whose place is known without a stack. */
export class PlacedError extends Error {
  constructor(message: string, readonly path: string, readonly line: number) {
    super(message);
  }
}

function placeOf(error: unknown): { path: string; line: number } | undefined {
  if (error instanceof PlacedError) return error;
  const frames = Array.from(String(Object(error).stack).matchAll(FRAME), ([, path, line]) => ({
    path: decodeURIComponent(path!),
    line: Number(line),
  }));
  return frames.find(({ path }) => !isInstalled(path)) ?? frames[0];
}

/** `FILE:LINE: cause` for what users' code threw. `source` stands in where the error does not say where it is from. */
export function blame(
  error: unknown,
  { surroundings: { project, home } }: Registry,
  source = "a mod or plugin",
): string {
  const show = (path: string) =>
    isInside(project, path) && project !== home
      ? relativePath(project, path)
      : isInside(home, path)
      ? `~/${relativePath(home, path)}`
      : path;
  const place = placeOf(error);
  const message = Object(error).message ?? (typeof error === "object" ? Deno.inspect(error) : String(error));
  return `${place ? `${show(place.path)}:${place.line}` : source}: ${message}`;
}

/** Runs users' code, and turns what it throws into a failure that names file and line. */
export async function blamed<T>({ registry, file }: Owner, prefix: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Failure && error.status !== EXIT.failed) throw error;
    const message = blame(error, registry, file.source);
    throw new Failure(
      prefix || message.startsWith(`${file.source}:`) ? prefix + message : `${file.source}: ${message}`,
    );
  }
}
