import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { FileChecksum } from "../../core/base/questions.ts";
import { systemReason } from "./files.ts";

/** Enough to notice an edit. A checksum is no defence against a forgery, since anyone can compute one. */
const BYTES_KEPT = 6;
const CR = 0x0d;
const LF = 0x0a;

/** The start of a SHA-256. In a text, a CRLF counts as a newline, because git may check a file out with either. */
export function checksum(content: string | Uint8Array): string {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const isTextWithCr = bytes.includes(CR) && !bytes.includes(0);
  const counted = isTextWithCr ? bytes.filter((byte, index) => byte !== CR || bytes[index + 1] !== LF) : bytes;
  return bytesToHex(sha256(counted).subarray(0, BYTES_KEPT));
}

function checksumFile(path: string): FileChecksum {
  try {
    const canRun = ((Deno.statSync(path).mode ?? 0) & 0o100) !== 0;
    return { sum: checksum(Deno.readFileSync(path)), canRun };
  } catch (error) {
    return { problem: `cannot be read: ${systemReason(error)}` };
  }
}

/** The checksums of one piece of work, each taken once. Those of files are out of date as soon as any is written. */
export class Checksums {
  readonly #byText = new Map<string, string>();
  readonly #byPath = new Map<string, FileChecksum>();

  ofText(text: string): string {
    if (!this.#byText.has(text)) this.#byText.set(text, checksum(text));
    return this.#byText.get(text)!;
  }

  ofFile(path: string): FileChecksum {
    if (!this.#byPath.has(path)) this.#byPath.set(path, checksumFile(path));
    return this.#byPath.get(path)!;
  }
}
