import type { Asking } from "../../base/questions.ts";
import { hasBom } from "../../base/source.ts";
import { locate } from "../../formats/fields.ts";
import type { Violation } from "../../model/finding.ts";
import type { DefinitionContext, Rule } from "../rule.ts";
import { characterCount, LONGEST_NAME, skillField } from "../shared/skill_fields.ts";
import { rejecterOf, yamlFaults } from "../shared/yaml_faults.ts";

export const hostRejects: Rule = {
  id: "host-rejects",
  severity: "error",
  doc: {
    summary: "YAML, a BOM or a skill's name that makes a host drop the file",
    why: "slash forgives the fault, so the command works here. It is missing for everyone who uses that host " +
      "itself.",
    faulty: { ".opencode/commands/review.md": "---\nargument-hint: [file] [focus]\n---\nReview the change.\n" },
    fixed: { ".opencode/commands/review.md": '---\nargument-hint: "[file] [focus]"\n---\nReview the change.\n' },
    isFixable: true,
  },
  *checkDefinition(context) {
    return [...rejectedBom(context), ...yield* rejectedYaml(context), ...yield* rejectedName(context)];
  },
};

function rejectedBom({ entry: { host }, fields, native }: DefinitionContext): Violation[] {
  if (!native.rejectsBom || !hasBom(fields.file)) return [];
  return [{
    at: locate(fields),
    message: `${host.title} skips a file that starts with a BOM`,
    fix: "save it as UTF-8 without one",
  }];
}

function* rejectedYaml(context: DefinitionContext): Asking<Violation[]> {
  const faults = yield* yamlFaults(context);
  if (!faults.length) return [];
  const viewers = yield* context.viewers.of(context.entry);
  return faults.flatMap((fault) => {
    const rejecter = rejecterOf(fault, viewers);
    if (!rejecter) return [];
    const { at, reason, fix, edits } = fault;
    return [{ at, message: `${rejecter.title} cannot read this front matter (invalid YAML: ${reason})`, fix, edits }];
  });
}

function* rejectedName(context: DefinitionContext): Asking<Violation[]> {
  const length = characterCount(skillField(context, "name"));
  if (length <= LONGEST_NAME) return [];
  const viewers = yield* context.viewers.of(context.entry);
  const rejecter = viewers.find(({ native }) => native.rejectsLongName);
  if (!rejecter) return [];
  return [{
    at: locate(context.fields, "name"),
    message:
      `${rejecter.title} skips a skill whose name has more than ${LONGEST_NAME} characters, and this has ${length}`,
    fix: "shorten the name, and the folder's with it",
  }];
}
