import type { Asking } from "../../base/questions.ts";
import { nativeBehaviourOf } from "../../model/entry.ts";
import type { Violation } from "../../model/finding.ts";
import type { DefinitionContext, Rule } from "../rule.ts";
import { hostsThatLoad } from "../shared/loading_hosts.ts";
import { rejecterOf, yamlFaults } from "../../catalog/yaml_faults.ts";

export const hostRejects: Rule = {
  id: "host-rejects",
  severity: "error",
  doc: {
    summary: "YAML, a BOM, or a skill's name or `metadata` that makes a host drop the file",
    why: "slash forgives the fault, so the command works here. It is missing for everyone who uses that host " +
      "itself.",
    faulty: { ".opencode/commands/review.md": "---\nargument-hint: [file] [focus]\n---\nReview the change.\n" },
    fixed: { ".opencode/commands/review.md": '---\nargument-hint: "[file] [focus]"\n---\nReview the change.\n' },
    isFixable: true,
  },
  *checkDefinition(context) {
    return [...yield* rejectedYaml(context), ...yield* otherRejections(context)];
  },
};

function* rejectedYaml(context: DefinitionContext): Asking<Violation[]> {
  const faults = yield* yamlFaults(context);
  if (!faults.length) return [];
  const hosts = yield* hostsThatLoad(context);
  return faults.flatMap((fault) => {
    const rejecter = rejecterOf(fault, hosts);
    if (!rejecter) return [];
    const { at, reason, fix, edits } = fault;
    return [{ at, message: `${rejecter.title} cannot read this front matter (invalid YAML: ${reason})`, fix, edits }];
  });
}

function* otherRejections(context: DefinitionContext): Asking<Violation[]> {
  const { entry: { definition }, fields, hosts } = context;
  if (!hosts.some((host) => nativeBehaviourOf({ host, definition }).rejects?.(fields))) return [];
  return (yield* hostsThatLoad(context)).flatMap((host) => host.rejects?.(fields) ?? []);
}
