import { isInside, relativePath } from "../../core/base/paths.ts";
import type { PluginEnvironment } from "../../core/model/plugin_protocol.ts";
import { locationOf } from "./error_location.ts";
import { propertiesOf } from "./user_values.ts";

function displayPath(path: string, { project, home }: PluginEnvironment): string {
  if (isInside(project, path) && project !== home) return relativePath(project, path);
  if (isInside(home, path)) return `~/${relativePath(home, path)}`;
  return path;
}

/** Users' code may throw any value, not only an error. */
export function messageOfThrown(thrown: unknown): unknown {
  return propertiesOf(thrown).message ?? (typeof thrown === "object" ? Deno.inspect(thrown) : String(thrown));
}

/**
 * Describes what users' code threw as `FILE:LINE: message`. If the error does not say where it is from, `source` takes
 * the place of the file and line.
 */
export function describeError(error: unknown, environment: PluginEnvironment, source = "a mod or plugin"): string {
  const location = locationOf(error);
  const where = location ? `${displayPath(location.path, environment)}:${location.line}` : source;
  return `${where}: ${messageOfThrown(error)}`;
}
