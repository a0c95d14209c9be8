import { collect } from "../base/collect.ts";
import { EXIT, type Failure } from "../base/failure.ts";
import type { Asking } from "../base/questions.ts";
import { type Finding, findingsOf, type Violation } from "../model/finding.ts";
import { blocksOf } from "../template/template.ts";
import type { CheckResult, CommandContext, Rule } from "./rule.ts";

function* violationsIn(result: CheckResult): Asking<Violation[]> {
  return Array.isArray(result) ? result : yield* result;
}

export function* runEach<R extends Rule>(
  rules: readonly R[],
  run: (rule: R) => CheckResult | undefined,
): Asking<Finding[]> {
  const findings: Finding[][] = [];
  for (const rule of rules) {
    const result = run(rule);
    // Most rules have nothing to say of most files.
    if (!result) continue;
    const violations = Array.isArray(result) ? result : yield* result;
    if (violations.length) findings.push(findingsOf(rule, violations));
  }
  return findings.flat();
}

/** Runs the rules on a command, or on each of the command's blocks. */
export function runOnCommand(rules: readonly Rule[], context: CommandContext): Asking<Finding[]> {
  const { entry: { host }, command: { template } } = context;
  const blocks = blocksOf(template.nodes);
  return runEach(rules, ({ checkBlock, checkCommand }) => {
    if (!checkBlock) return checkCommand?.(context);
    if (!blocks.length) return undefined;
    return collect(blocks, (block) => violationsIn(checkBlock({ host, template, block })));
  });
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
