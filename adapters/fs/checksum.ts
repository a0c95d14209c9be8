import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import type { FileChecksum } from "../../core/base/questions.ts";
import { systemReason } from "./files.ts";

/** Enough to notice an edit. A checksum is no defence against a forgery, since anyone can compute one. */
const HEX_DIGITS = 12;

/** The start of a SHA-256. In a text, a CRLF counts as a newline, because git may check a file out with either. */
export function checksum(content: string | Uint8Array): string {
  const bytes = Buffer.from(content);
  const isBinary = bytes.includes(0);
  const counted = isBinary ? bytes : Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return createHash("sha256").update(counted).digest("hex").slice(0, HEX_DIGITS);
}

export function checksumFile(path: string): FileChecksum {
  try {
    const canRun = ((Deno.statSync(path).mode ?? 0) & 0o100) !== 0;
    return { sum: checksum(Deno.readFileSync(path)), canRun };
  } catch (error) {
    return { problem: `cannot be read: ${systemReason(error)}` };
  }
}
