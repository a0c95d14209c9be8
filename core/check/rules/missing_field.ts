import { locate, MissingField } from "../../formats/fields.ts";
import type { Rule } from "../rule.ts";

/**
 * Finds a command that lacks a required key, such as the `description` of a skill or the `template` of a JSON command.
 *
 * The host drops such a command. Without a template, slash cannot run it either.
 */
export const missingField: Rule = {
  id: "missing-field",
  severity: "error",
  checkDefinition({ entry: { host }, fields, native }) {
    const missing = (native.required ?? []).filter((key) => !fields.values[key]);
    return missing.map((key) => ({
      at: locate(fields),
      message: `${host.title} needs "${key}"`,
      fix: `add "${key}: …"`,
    }));
  },
  explainFailure(failure, at) {
    if (!(failure instanceof MissingField)) return null;
    return { at, message: failure.reason, fix: "add it" };
  },
};
