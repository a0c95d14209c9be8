import type { Asking } from "../base/questions.ts";
import type { RuleIdentity } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import { RULES } from "./rules/mod.ts";

/** The rules for every host, and then those that only one has. */
export function* allRules(hosts: readonly Host[]): Asking<RuleIdentity[]> {
  const rules: RuleIdentity[] = [...RULES];
  for (const { lint } of hosts) {
    if (lint) rules.push(...(yield* lint()).rules);
  }
  return rules;
}
