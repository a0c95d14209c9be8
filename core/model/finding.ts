import type { Location } from "../base/source.ts";

/** An error is something that slash cannot run, or that makes the command's own host drop it. The rest are warnings. */
type Severity = "error" | "warning";

/** What every lint rule has, whatever the rule checks. */
export interface RuleIdentity {
  /** The name that users see, such as `missing-field`. */
  readonly id: string;
  readonly severity: Severity;
  readonly doc: RuleDoc;
}

/** What `slash help RULE` prints. The manual's table of rules is made from the summaries. */
interface RuleDoc {
  /** What the rule finds, as a phrase that fits in a table: "a position that is used while the one before it is not". */
  readonly summary: string;
  /** Why that matters, in one or a few whole sentences. */
  readonly why: string;
  /** Files by their paths in a project. A test checks that the rule finds a fault in `faulty`, and none in `fixed`. */
  readonly faulty: Readonly<Record<string, string>>;
  readonly fixed: Readonly<Record<string, string>>;
  /** True if `--fix` can mend the fault. */
  readonly isFixable?: boolean;
}

/** A change to a file: the text at a location gives way to `replacement`. */
export interface Edit {
  readonly at: Location;
  readonly replacement: string;
}

/** One thing that is wrong in a file, in the words of a rule. */
export interface Violation {
  readonly at: Location;
  readonly message: string;
  /** What the author should do about the fault, in words. */
  readonly fix: string;
  /** The changes that `--fix` makes, all or none. A rule gives them only where they are sure to be right. */
  readonly edits?: readonly Edit[];
}

/** A violation, with the id and the severity of the rule that found the violation. */
export interface Finding extends Violation {
  readonly rule: string;
  readonly severity: Severity;
}

export function findingsOf({ id, severity }: RuleIdentity, violations: readonly Violation[]): Finding[] {
  return violations.map((violation) => ({ ...violation, rule: id, severity }));
}
