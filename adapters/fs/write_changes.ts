import { asFailure, Failure } from "../../core/base/failure.ts";
import type { Change } from "../../core/check/fix.ts";
import { checkForSignals, deferSignals } from "../process/exit.ts";
import { readText } from "./files.ts";
import { writeWhole } from "./write_file.ts";

function writeChange({ path, before, after }: Change): void {
  const now = readText(path);
  if (!("text" in now) || now.text !== before) throw new Failure(`${path} changed while it was being checked`);
  writeWhole(path, after);
}

/** Writes each changed file whole or not at all. Returns a failure for each that was left as it was. */
export async function writeChanges(changes: readonly Change[]): Promise<Failure[]> {
  deferSignals();
  const failures: Failure[] = [];
  for (const change of changes) {
    try {
      writeChange(change);
    } catch (error) {
      failures.push(asFailure(error));
    }
    await checkForSignals();
  }
  return failures;
}
