import type { ParentCall } from "../../core/expand/call_chain.ts";
import type { Report } from "../../core/expand/inner_failure.ts";

export const PARENT_VARIABLE = "SLASH_OUTER";

/** What the slash whose shell block started this process has to say, if there is one. */
export function parentCall(): ParentCall | null {
  const text = Deno.env.get(PARENT_VARIABLE);
  try {
    const outer: ParentCall | null = text ? JSON.parse(text) : null;
    // A process that outlived its block has no one to report to, and no claim to that call's trust.
    return outer && Deno.statSync(outer.reportFile) ? outer : null;
  } catch {
    return null;
  }
}

/** Tells the outer call, and says whether there was one to tell. */
export function report(message: Report): boolean {
  const outer = parentCall();
  if (outer) Deno.writeTextFileSync(outer.reportFile, `${JSON.stringify(message)}\n`, { append: true });
  return outer !== null;
}
