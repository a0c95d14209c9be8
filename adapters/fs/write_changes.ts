import { Failure } from "../../core/base/failure.ts";
import type { Change } from "../../core/check/fix/plan_fixes.ts";
import { checkForSignals, deferSignals } from "../process/exit.ts";
import { readText, systemReason } from "./files.ts";
import { editFile } from "./write_file.ts";

const WRITE_PERMISSIONS = 0o222;

/** Why a file may not be written, as a phrase such as "is read-only". Null if it may. */
export function whyNotWritable(path: string): string | null {
  try {
    // The system would let root write to a read-only file.
    const { mode } = Deno.statSync(path);
    if (mode !== null && !(mode & WRITE_PERMISSIONS)) return "is read-only";
    Deno.openSync(path, { write: true }).close();
    return null;
  } catch (error) {
    return `cannot be written: ${systemReason(error)}`;
  }
}

/** Writes a changed file whole or not at all. An interrupt takes effect before the writing, or after it. */
export async function writeChange({ path, before, after }: Change): Promise<void> {
  deferSignals();
  await checkForSignals();
  const reading = readText(path);
  const now = "text" in reading ? reading.text : null;
  // The file may have been fixed just now under another of its hard links.
  if (now === after) return;
  if (now !== before) throw new Failure(`${path} changed while it was being checked`);
  editFile(path, before, after);
}
