import { EXIT, type Failure } from "../base/failure.ts";
import type { Asking } from "../base/questions.ts";
import { type Finding, findingsOf } from "../model/finding.ts";
import type { CheckResult, CommandContext, Rule } from "./rule.ts";

export function* runEach(rules: readonly Rule[], run: (rule: Rule) => CheckResult | undefined): Asking<Finding[]> {
  const findings: Finding[][] = [];
  for (const rule of rules) {
    const result = run(rule) ?? [];
    const violations = Array.isArray(result) ? result : yield* result;
    findings.push(findingsOf(rule, violations));
  }
  return findings.flat();
}

export function runOnCommand(rules: readonly Rule[], context: CommandContext): Asking<Finding[]> {
  return runEach(rules, (rule) => rule.checkCommand?.(context));
}

/**
 * Reports a failure under the first rule that explains it. A failure that points at no file, or that only waits for
 * trust, is no fault of a file, so it is thrown again.
 */
export function runOnFailure(rules: readonly Rule[], failure: Failure): Finding[] {
  if (!failure.at || failure.status === EXIT.needsTrust) throw failure;
  for (const rule of rules) {
    const violation = rule.explainFailure?.(failure, failure.at);
    if (violation) return findingsOf(rule, [violation]);
  }
  throw failure;
}
