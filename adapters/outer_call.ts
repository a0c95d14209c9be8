import type { Outer, Report } from "../core/composition.ts";

export const OUTER_VARIABLE = "SLASH_OUTER";

/** What the slash whose shell block started this process has to say, if there is one. */
export function outerCall(): Outer | null {
  const text = Deno.env.get(OUTER_VARIABLE);
  try {
    const outer: Outer | null = text ? JSON.parse(text) : null;
    // A process that outlived its block has no one to report to, and no claim to that call's trust.
    return outer && Deno.statSync(outer.reportFile) ? outer : null;
  } catch {
    return null;
  }
}

/** Tells the outer call, and says whether there was one to tell. */
export function report(message: Report): boolean {
  const outer = outerCall();
  if (outer) Deno.writeTextFileSync(outer.reportFile, `${JSON.stringify(message)}\n`, { append: true });
  return outer !== null;
}
