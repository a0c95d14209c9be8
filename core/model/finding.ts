import type { Location } from "../base/source.ts";

/** An error is something that slash cannot run, or that makes the command's own host drop it. The rest are warnings. */
export type Severity = "error" | "warning";

/** What every lint rule has, whatever it checks. */
export interface RuleIdentity {
  /** The name that users see, such as `missing-field`. */
  readonly id: string;
  readonly severity: Severity;
}

/** One thing that is wrong in a file, as a rule describes it. */
export interface Violation {
  readonly at: Location;
  readonly message: string;
  /** What the author should do about it, in words. */
  readonly fix: string;
}

/** A violation, with the id and the severity of the rule that found it. */
export interface Finding extends Violation {
  readonly rule: string;
  readonly severity: Severity;
}

export function findingsOf({ id, severity }: RuleIdentity, violations: readonly Violation[]): Finding[] {
  return violations.map((violation) => ({ ...violation, rule: id, severity }));
}
