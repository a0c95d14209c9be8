import { fingerprint } from "../../plugins/fingerprint.ts";

/** A fingerprint of every file that was imported or looked for, by path. A cached list is stale once one changes. */
export const fingerprints: Record<string, string> = {};

export function recordFingerprint(path: string): void {
  fingerprints[path] ??= fingerprint(path);
}

/** The path of Effect's `Schema` module in an installed package. */
export const EFFECT_SCHEMA_MODULE = /[\\/]effect[\\/]dist[\\/](\w+[\\/])?Schema\.js$/;

/** The exports of that module, once users' code has loaded it. */
export const effect: { schemaModule?: unknown } = {};
