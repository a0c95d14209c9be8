import { pathToFileURL } from "node:url";
import { isInNodeModules, isInside, relativePath } from "../../core/base/paths.ts";
import type { PluginEnvironment } from "../../core/model/code/plugin_protocol.ts";
import { fingerprints } from "./loader/imported_files.ts";
import { propertiesOf } from "./user_values.ts";

/** A place in a stack trace. Captures a path, which may be that of a URL, and then the line. */
const FRAME = /(?:file:\/\/|at |\()(\/.+?)(?:, <anonymous>)?:(\d+):\d+/g;
/** The places that Deno and `errorAt` add to the end of a message. */
const TRAILING_FRAMES = /\s+at file:[^]*/;
/** Under `require`, Deno makes a message of an error's whole trace. Captures the first message. */
const WHOLE_TRACE = /^\w*Error: ([^]*?)\n +at [^]*:\d+:\d+\)?$/;
/** What the loader adds to the names of users' files. */
const LOADER_ENDING = /\.slash\d*\.mjs/g;
/** Captures the specifier and the name. */
export const MISSING_EXPORT = /The requested module '(.*)' does not provide an export named '(.*)'/;

interface Place {
  readonly path: string;
  readonly line: number;
}

/** Where in users' code an error was thrown. A line of the user's own is preferred to one of an installed package. */
function placeOf(error: unknown): Place | undefined {
  // Deno decodes the URLs in some traces and not in others.
  const spellingsOf = (path: string) => [path, `/${path.replaceAll("\\", "/")}`, pathToFileURL(path).pathname];
  const paths = new Map(Object.keys(fingerprints).flatMap((path) => spellingsOf(path).map((text) => [text, path])));
  const usersFrames = [...String(propertiesOf(error).stack).replace(LOADER_ENDING, "").matchAll(FRAME)]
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
  return String(message).replace(WHOLE_TRACE, "$1").replace(TRAILING_FRAMES, "").replace(LOADER_ENDING, "");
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
  const message = messageOfThrown(error);
  // Each file is compiled alone, as in Bun, so a type that a file passes on looks like a value.
  const name = /tsx?$/.test(place?.path ?? "") && MISSING_EXPORT.exec(message)?.[2];
  const cure = name && name !== "default" ? ` (if that is a type, write \`export type { ${name} }\`)` : "";
  return `${where}: ${message}${cure}`;
}
