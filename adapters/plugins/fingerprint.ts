// Loading `node:crypto` would take as long as the start of Deno, and the runtime's own hash is not synchronous.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { isInNodeModules } from "../../core/base/paths.ts";

const DIGEST_LENGTH = 32;

/** A short hash in hexadecimal digits, which is safe to use as a file name. */
export function digest(data: string | Uint8Array): string {
  const bytes = typeof data === "string" ? utf8ToBytes(data) : data;
  return bytesToHex(sha256(bytes)).slice(0, DIGEST_LENGTH);
}

/**
 * A text that changes whenever the file does. It is usually a hash of the content. The files of installed packages are
 * many and seldom edited, so their size and modification time are used instead.
 */
export function fingerprint(path: string): string {
  try {
    const { size, mtime, isFile } = Deno.statSync(path);
    if (isFile && !isInNodeModules(path)) return digest(Deno.readFileSync(path));
    return `${size} ${mtime?.getTime()}`;
  } catch {
    return "missing";
  }
}

/** Whether every file still has the fingerprint that is recorded under its path. */
export function isUnchanged(fingerprints: Readonly<Record<string, string>>): boolean {
  return Object.entries(fingerprints).every(([path, recorded]) => fingerprint(path) === recorded);
}
