import { Failure } from "../../../core/base/failure.ts";
import type { ParentCall } from "../../../core/expand/call_chain.ts";
import type { Report } from "../../../core/expand/inner_failure.ts";

/** The environment variable in which slash describes its call to any slash that a shell block starts. */
export const PARENT_VARIABLE = "SLASH_OUTER";

/** The call of slash whose shell block started this process. Null if there is none. */
export function parentCall(): ParentCall | null {
  const json = Deno.env.get(PARENT_VARIABLE);
  if (!json) return null;
  try {
    const parent: ParentCall = JSON.parse(json);
    // The report file is removed when the block ends. A process that outlives its block has no one to report to, and
    // must not inherit that call's trust.
    Deno.statSync(parent.reportFile);
    return parent;
  } catch {
    return null;
  }
}

/** Throws in a block that has no report file, since a failure or a cycle of calls would go unnoticed there. */
export function requireReportFile(): void {
  if (!Deno.env.get(PARENT_VARIABLE)?.includes('"reportFile":null')) return;
  throw new Failure("cannot make a temporary folder, which a call of slash in a shell block needs; set TMPDIR");
}

/** Sends a warning or a failure to the parent call. Returns false if there is no parent call. */
export function report(message: Report): boolean {
  const parent = parentCall();
  if (!parent) return false;
  Deno.writeTextFileSync(parent.reportFile, `${JSON.stringify(message)}\n`, { append: true });
  return true;
}
