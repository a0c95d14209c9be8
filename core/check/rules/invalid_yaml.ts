import type { Rule } from "../rule.ts";
import { hostsThatLoad } from "../shared/loading_hosts.ts";
import { exampleSkill } from "../shared/skill_fields.ts";
import { exceeds, rejecterOf, yamlFaults } from "../../catalog/yaml_faults.ts";

export const invalidYaml: Rule = {
  id: "invalid-yaml",
  severity: "warning",
  doc: {
    summary: "a quote that never closes, or other bad YAML that a host may not mend",
    why: "Hosts differ in what they make of front matter that is not YAML. The Agent Skills format requires " +
      "YAML, and Claude Code drops a header that it cannot repair, with every setting in it.",
    faulty: {
      ".codex/skills/review/SKILL.md": exampleSkill({ description: "Reviews code. Use when: a change is ready" }),
    },
    fixed: {
      ".codex/skills/review/SKILL.md": exampleSkill({ description: '"Reviews code. Use when: a change is ready"' }),
    },
    isFixable: true,
  },
  *checkDefinition(context) {
    const { native } = context;
    const faults = (yield* yamlFaults(context)).filter((fault) =>
      fault.isOpenQuote || exceeds(fault, native.expectedYaml)
    );
    if (!faults.length) return [];
    // A fault that makes a host drop the file is an error, and `host-rejects` reports it.
    const hosts = yield* hostsThatLoad(context);
    return faults.filter((fault) => !rejecterOf(fault, hosts)).map(({ at, reason, fix, edits }) => (
      { at, message: `this front matter is not valid YAML (${reason}), so a host may misread it`, fix, edits }
    ));
  },
};
