import { pathToFileURL } from "node:url";
import { isInNodeModules, isInside, relativePath } from "../../core/base/paths.ts";
import type { PluginEnvironment } from "../../core/model/plugin_protocol.ts";
import { fingerprints } from "./loader/imported_files.ts";
import { propertiesOf } from "./user_values.ts";

/** A place in a stack trace. Captures a path, which may be that of a URL, and then the line. */
const FRAME = /(?:(?:file|slash-code):\/\/|at |\()(\/.+?)(?:, <anonymous>)?:(\d+):\d+/g;
/** The places that Deno and `errorAt` add to the end of a message. */
const TRAILING_FRAMES = /\s+at (file|slash-code):[^]*/;

interface Place {
  readonly path: string;
  readonly line: number;
}

/** Where in users' code an error was thrown. A line of the user's own is preferred to one of an installed package. */
function placeOf(error: unknown): Place | undefined {
  // Deno decodes the URLs in some traces and not in others.
  const spellingsOf = (path: string) => [path, `/${path.replaceAll("\\", "/")}`, pathToFileURL(path).pathname];
  const paths = new Map(Object.keys(fingerprints).flatMap((path) => spellingsOf(path).map((text) => [text, path])));
  const usersFrames = [...String(propertiesOf(error).stack).matchAll(FRAME)]
    .filter(([, text]) => paths.has(text!))
    .map(([, text, line]) => ({ path: paths.get(text!)!, line: Number(line) }));
  return usersFrames.find(({ path }) => !isInNodeModules(path)) ?? usersFrames[0];
}

function displayPath(path: string, { project, home }: PluginEnvironment): string {
  if (isInside(project, path) && project !== home) return relativePath(project, path);
  if (isInside(home, path)) return `~/${relativePath(home, path)}`;
  return path;
}

/** Users' code may throw any value, not only an error. */
export function messageOfThrown(thrown: unknown): string {
  const message = propertiesOf(thrown).message ?? (typeof thrown === "object" ? Deno.inspect(thrown) : thrown);
  return String(message).replace(TRAILING_FRAMES, "");
}

/**
 * An error that has its place in its message, because Deno passes on only the text of what a module hook throws. The
 * place is that of `cause`, or else the one given.
 */
export function errorAt(cause: unknown, path: string, line: number): Error {
  const place = placeOf(cause) ?? { path, line };
  const error = new Error(`${messageOfThrown(cause)}\n    at ${pathToFileURL(place.path)}:${place.line}:1`);
  return Object.assign(error, { toString: () => error.message });
}

/**
 * Describes what users' code threw as `FILE:LINE: message`. If the error does not say where it is from, `source` takes
 * the place of the file and line.
 */
export function describeError(error: unknown, environment: PluginEnvironment, source = "a mod or plugin"): string {
  const place = placeOf(error);
  const where = place ? `${displayPath(place.path, environment)}:${place.line}` : source;
  return `${where}: ${messageOfThrown(error)}`;
}
