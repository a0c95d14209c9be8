import { fingerprint } from "../../plugins/fingerprint.ts";
import type { UserObject } from "../user_values.ts";

/** The modules that are loaded or loading, by real path. Each is the `module` object of CommonJS. */
export const modules = new Map<string, { exports: unknown }>();

/** A fingerprint of every file that was imported or looked for, by path. A cached list is stale once one changes. */
export const fingerprints: Record<string, string> = {};

export function recordFingerprint(path: string): void {
  fingerprints[path] = fingerprint(path);
}

/** The exports of the first module loaded whose path matches. */
export function findLoadedModule(pattern: RegExp): UserObject | undefined {
  for (const [path, module] of modules) {
    if (pattern.test(path)) return module.exports as UserObject;
  }
  return undefined;
}
